"""The pages for arguments: a hand in detail, corrections, and the judge of any trick."""

from kiebitz.web.disputes import corrections, game_page, hand_page, judge, pictures

BLUEPRINTS = (
    hand_page.blueprint,
    game_page.blueprint,
    corrections.blueprint,
    judge.blueprint,
    pictures.blueprint,
)

__all__ = ["BLUEPRINTS"]
