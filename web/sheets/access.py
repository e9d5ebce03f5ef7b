"""Who may change an evening. Tonight's players may be other people than last week's."""

from kiebitz.web.common import current_site, is_owner, may_write


def may_mend(evening: int) -> bool:
    return may_write() if evening == current_site().live.snapshot.evening else is_owner()


def may_reopen(evening: int) -> bool:
    """The owner may reopen any past evening, and players the last, until they play in the new."""
    live = current_site().live
    past = [number for number in live.folder.evenings() if number != live.snapshot.evening]
    just_closed = past[-1:] == [evening] and not live.snapshot.book.games
    return (evening in past and is_owner()) or (just_closed and may_write())
