"""The camera's crops of played cards. Each is served only while some page may show it."""

from flask import Blueprint, Response, abort

from kiebitz.web.common import current_site
from kiebitz.web.disputes.hand_page import HandDetails
from kiebitz.web.play import OpenQuestion
from kiebitz.web.sheets import sheet_of

blueprint = Blueprint("pictures", __name__)


@blueprint.get("/evenings/<int:evening>/pictures/<name>.jpg")
def picture(evening: int, name: str) -> Response:
    jpeg = current_site().live.folder.pictures(evening).read(name)
    if not (jpeg and _may_be_seen(evening, name)):
        abort(404)
    return Response(jpeg, mimetype="image/jpeg")


def _may_be_seen(evening: int, name: str) -> bool:
    book = sheet_of(evening).book
    if (question := OpenQuestion.of(book)) and question.picture == name:
        return True
    hands = {e.hand for e in book.entries if e.evidence and e.evidence.picture == name}
    return any(
        played.picture == name
        for hand in hands
        for trick in HandDetails.of(evening, hand).visible.tricks.values()
        for played in trick.cards
    )
