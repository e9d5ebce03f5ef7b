"""The commands. Only here are the parts wired together."""
