"""The owner's pages: setting the camera up, teaching a deck, and forgetting an evening."""

from flask import Blueprint

pages = Blueprint("owner", __name__, template_folder="templates", static_folder="static")
