"""The scoreboard."""

from flask import Blueprint, render_template

pages = Blueprint("board", __name__)


@pages.get("/")
def board() -> str:
    return render_template("base.html")
