"""Our own German-suited deck, as SVG. Letters are strokes, so that no font is needed."""

from kiebitz.engine import CARDS, Card, Rank, Suit

WIDTH, HEIGHT = 280, 490

INK, PAPER, SKIN = "#2b2019", "#fcf8ec", "#f3cda8"
RED, WINE, GOLD = "#d62a25", "#a3161b", "#f2bd2c"
GREEN, LIME, BLUE, BROWN = "#1f7438", "#6fb23c", "#2b64a5", "#7a4a26"

_LETTERS = {
    "A": "M-9 14 0-14 9 14M-6 6H6",
    "K": "M-8-14V14M8-14-8 3M-2-3 9 14",
    "O": "M0-14C13-14 13 14 0 14S-13-14 0-14Z",
    "U": "M-8-14V5C-8 17 8 17 8 5V-14",
    "10": "M-16-9-11-14V14M7-14C17-14 17 14 7 14S-3-14 7-14Z",
    "9": "M8-6A8 8 0 1 0 8-5.9V2C8 14-1 16-6 12",
    "8": "M0-2C-10-3-9-14 0-14S10-3 0-2C-12 0-10 14 0 14S12 0 0-2Z",
    "7": "M-8-14H8L-3 14",
    "6": "M-8 6A8 8 0 1 0-8 5.9V-2C-8-14 1-16 6-12",
    "WELI": "M-44-12-38 12-31-6-24 12-18-12M6-12H-8V12H6M-8 0H3M17-12V12H31M42-12V12",
}

# Coat, sleeves and hat of each suit's court.
_LIVERY = {
    Suit.ACORNS: (BROWN, GOLD, GREEN),
    Suit.LEAVES: (GREEN, LIME, RED),
    Suit.HEARTS: (RED, BLUE, WINE),
    Suit.BELLS: (BLUE, GOLD, GREEN),
}


def _path(outline: str, fill: str = "none") -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def _line(outline: str, colour: str, width: float) -> str:
    return f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _at(x: float, y: float, drawing: str, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:g} {y:g}) rotate({turn:g}) scale({scale:g})">{drawing}</g>'


def _both_ways(drawing: str) -> str:
    return drawing + _at(WIDTH, HEIGHT, drawing, turn=180)


def _halves(right_half: str, left: str, right: str) -> str:
    return f'<g transform="scale(-1 1)">{_path(right_half, left)}</g>{_path(right_half, right)}'


_PIPS = {
    Suit.HEARTS: _halves("M0-15C6-33 31-29 30-8 29 8 10 18 0 30Z", RED, WINE),
    Suit.LEAVES: _line("M0 14Q0 26 5 32", INK, 4)
    + _halves("M0-32C8-18 28-10 28 7 28 24 8 26 0 14Z", LIME, GREEN)
    + _line("M0 6 17-1M0 6-17-1M0-6 10-12M0-6-10-12", INK, 1.3),
    Suit.ACORNS: _line("M0 22Q0 30 6 33", INK, 4)
    + _halves("M0-33C12-28 16-16 16 4H0Z", GOLD, RED)
    + _path("M-21 2H21C22 30-22 30-21 2Z", GREEN)
    + _line("M-13 8-9 17M-4 9-3 19M4 9 3 19M13 8 9 17", LIME, 2.5),
    Suit.BELLS: _disc(0, 27, 5, GOLD)
    + _disc(0, -2, 27, GOLD)
    + _path("M-26 5A27 27 0 0 0 26 5Z", RED)
    + _path("M-26-9Q0-3 26-9L26 5Q0 11-26 5Z", GREEN)
    + _line("M-18-1h1M-7 1h1M6 1h1M17-1h1", PAPER, 4)
    + _line("M0 13V23", INK, 3),
}


def _letter(text: str) -> str:
    return _line(_LETTERS[text], INK, 4.5)


def _numbered(card: Card) -> str:
    pip, (rows, odd) = _PIPS[card.suit], divmod(int(card.rank), 2)
    top = 140 if odd or rows == 3 else 92
    step = (398 - top) / (rows - 1)
    drawing = _line(f"M140 {top - 30}V440", GREEN, 4)
    for row in range(rows):
        y = top + row * step
        drawing += _line(f"M104 {y:.0f}Q125 {y + 4:.0f} 140 {y + 26:.0f}", GREEN, 3)
        drawing += _line(f"M176 {y:.0f}Q155 {y + 4:.0f} 140 {y + 26:.0f}", GREEN, 3)
        drawing += _at(92, y, pip, 1.12) + _at(188, y, pip, 1.12)
    if odd:
        drawing += _at(140, 68, pip, 1.12)
    if card == Card(Suit.BELLS, Rank.SIX):
        drawing += _path("M78 44H202L194 66 202 88H78L86 66Z", GOLD) + _at(140, 66, _letter("WELI"))
    return drawing


def _sow(card: Card) -> str:
    """The Sau, as the players call the ace."""
    coat, sleeves, _ = _LIVERY[card.suit]
    sow = (
        _line("M58-8C76-22 78 2 68-4S80-24 84-18", INK, 3)
        + _path("M-36 20V52H-22L-16 28M26 26 32 52H46L50 14", "#d98f86")
        + _path("M-48-22C-20-50 62-46 62 0 62 40-20 44-46 22L-74 14V-4Z", "#efb0a4")
        + _path("M-40-24-46-48-22-34M-74-4H-82V14H-74Z", "#d98f86")
        + _path("M-8-38Q14-42 34-34V6Q12 16-8 6Z", coat)
        + _line("M-5 0Q12 9 31 0", sleeves, 4)
        + _disc(-50, -8, 2.5, INK)
    )
    pips = _at(96, 104, _PIPS[card.suit], 1.3, -10) + _at(184, 104, _PIPS[card.suit], 1.3, 10)
    meadow = _path("M36 292Q140 268 244 292Q140 326 36 292Z", LIME)
    return _both_ways(pips) + meadow + _at(140, 238, sow, 1.12)


def _court(card: Card) -> str:
    """A king shows two pips, an Ober one up by his hat, an Unter one down by his belt."""
    coat, sleeves, hat = _LIVERY[card.suit]
    pip = _PIPS[card.suit]
    body = (
        _path("M66 245C62 190 84 168 120 160H176C214 168 234 190 230 245Z", sleeves)
        + _path("M100 245 106 165 124 156H172L190 165 196 245Z", coat)
        + _path("M122 156 148 186 174 156Z", PAPER)
        + "".join(_disc(148, y, 4, GOLD) for y in (198, 214, 230))
        + _path("M116 100C106 130 112 148 124 150H172C184 148 190 130 180 100Z", BROWN)
        + _path("M122 96H174V128C174 168 122 168 122 128Z", SKIN)
        + _line("M137 117h.1M159 117h.1", INK, 6)
        + _line("M148 120 145 132H150M140 143Q148 148 156 143", INK, 2)
    )
    match card.rank:
        case Rank.KING:
            body += _path("M122 130Q148 146 174 130C176 190 120 190 122 130Z", "#e9e4da")
            body += _line("M141 148H155", INK, 2)
            body += _path("M118 102 110 56 132 76 148 46 164 76 186 56 178 102Z", GOLD)
            body += _disc(148, 88, 6, RED) + _line("M214 236 226 150", INK, 8)
            body += _line("M214 236 226 150", GOLD, 4) + _disc(227, 146, 10, GOLD)
            body += _at(68, 118, pip, 1.05) + _at(226, 100, pip, 0.85)
        case Rank.OBER:
            body += _path("M166 80C176 40 206 44 214 52 200 58 192 74 172 90Z", PAPER)
            body += _path("M104 104Q120 98 124 68H170Q176 98 194 104Q148 112 104 104Z", hat)
            body += _path("M212 206V104L219 88 226 104V206Z", "#ccd5dc")
            body += _path("M200 204H238V213H200Z", GOLD) + _at(66, 112, pip, 1.25)
        case _:
            body += _path("M116 106C104 66 190 56 184 104Q150 94 116 106Z", hat)
            body += _disc(150, 68, 7, GOLD) + _path("M204 190H236V226H204Z", GOLD)
            body += _path("M201 192C196 170 244 170 239 192Z", PAPER)
            body += _disc(62, 202, 42, PAPER) + _at(62, 202, pip, 1.1)
    return _both_ways(body + _disc(216, 226, 11, SKIN)) + _line("M22 245H258", INK, 3)


def _svg(drawing: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">'
        f'<rect x="1" y="1" width="278" height="488" rx="20" fill="{PAPER}" stroke="#b9ad97"/>'
        f'<g stroke="{INK}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round">'
        f"{drawing}</g></svg>\n"
    )


def face(card: Card) -> str:
    """The front of a card."""
    if card.rank is Rank.ACE:
        picture = _sow(card)
    else:
        picture = _numbered(card) if card.rank.isdigit() else _court(card)
    index = _at(34, 38, _letter(card.rank), 1.15) + _at(246, 38, _letter(card.rank), 1.15)
    return _svg(picture + _both_ways(index))


def back() -> str:
    """A lattice of lozenges around a lapwing, the bird that the Kiebitz is named for."""
    lozenge = f'<path d="M0-22 15 0 0 22-15 0Z" fill="{RED}" stroke="none"/>'
    lattice = "".join(_at(x, y, lozenge) for x in range(35, 250, 30) for y in range(47, 450, 44))
    lapwing = (
        _line("M-4 24V46M8 24V46M-20-34Q-6-38 4-56", INK, 3)
        + _path("M-32-20C-34-44-8-42-10-18L48 10C20 34-36 38-32-20Z", PAPER)
        + _path("M-12-16C14-18 34-4 52 12 20 18-10 12-12-16Z", GREEN)
        + _path("M-32-28-46-24-32-20C-34-2-26 4-18 2L-22-16Z", INK)
        + _disc(-23, -28, 1.5, INK)
    )
    ground = f'<rect x="16" y="16" width="248" height="458" rx="10" fill="{WINE}"/>'
    return _svg(ground + lattice + _disc(140, 245, 74, GOLD) + _at(138, 249, lapwing))


def deck() -> dict[str, str]:
    """Every drawing, by the name of its file."""
    return {str(card): face(card) for card in CARDS} | {"back": back()}
