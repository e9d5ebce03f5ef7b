"""The card for the table: how to connect, and what the camera does. German above, English below."""

from pathlib import Path

import segno
from fpdf import FPDF
from segno.helpers import make_wifi

from kiebitz.engine import Language
from kiebitz.web.common import said_in

_FONTS = Path(__file__).parents[1] / "static/fonts"
_INK, _WINE = (43, 32, 25), (156, 26, 28)
_MARGIN, _HALF, _COLUMN, _CODE = 14, 148.5, 91, 32  # millimetres, on A4

_NOTICE = (
    (
        "The camera is off until the players switch it on. It goes off a quarter of an hour after "
        "the last card, and the shutter covers it at any time.",
        "Die Kamera ist aus, bis die Spieler sie einschalten. Eine Viertelstunde nach der letzten "
        "Karte geht sie aus, und der Schieber deckt sie jederzeit ab.",
    ),
    (
        "It keeps only pictures of played cards, to settle arguments. They are deleted when the "
        "next evening begins, or after 12 hours of running. Names and scores stay.",
        "Gespeichert werden nur Bilder gespielter Karten, für Streitfälle. Sie werden gelöscht, "
        "wenn der nächste Abend beginnt, oder nach 12 Betriebsstunden. Namen und Punkte bleiben.",
    ),
    (
        "There is no microphone, and nothing goes to the internet. Only the owner sees the whole "
        "picture, while setting it up. It films only if all agree, and then the screen says so.",
        "Es gibt kein Mikrofon, und nichts geht ins Internet. Das ganze Bild sieht nur der Wirt "
        "beim Einrichten. Gefilmt wird nur, wenn alle zustimmen; dann steht es am Bildschirm.",
    ),
    (
        "Ask the owner, and an evening is deleted for good. Responsible:",
        "Auf Wunsch löscht der Wirt einen Abend ganz. Verantwortlich:",
    ),
)


def table_card_pdf(url: str, wifi: str | None = None, password: str = "") -> bytes:
    """One sheet of A4, to be cut in two. It holds neither the PIN nor the right to write."""
    pdf = FPDF(format="A4")
    pdf.set_title("Kiebitz")
    pdf.set_margin(_MARGIN)
    pdf.set_auto_page_break(False)
    pdf.add_font("text", "", _FONTS / "Vollkorn-Regular.ttf")
    pdf.add_font("text", "B", _FONTS / "Vollkorn-Bold.ttf")
    pdf.add_font("emoji", "", _FONTS / "NotoEmoji.ttf")
    pdf.set_fallback_fonts(["emoji"], exact_match=False)
    pdf.add_page()
    _half(pdf, 0, "de", url, wifi, password)
    _half(pdf, _HALF, "en", url, wifi, password)
    pdf.set_dash_pattern(dash=2, gap=2)
    pdf.line(0, _HALF, pdf.w, _HALF)
    return bytes(pdf.output())


def _half(
    pdf: FPDF, top: float, language: Language, url: str, wifi: str | None, password: str
) -> None:
    def say(en: str, de: str, **values: object) -> str:
        return said_in(language, en, de, **values)

    pdf.set_y(top + 11)
    _heading(pdf, say("Kiebitz keeps the score here", "Hier schreibt der Kiebitz mit"), 26)
    steps = []
    if wifi:
        lines = [wifi, say("Password: {it}", "Passwort: {it}", it=password)][: 1 + bool(password)]
        code = make_wifi(wifi, password or None, "WPA" if password else None)
        steps.append((code, say("Join the Wi-Fi", "Ins WLAN gehen"), lines))
    hint = say("No page? Switch mobile data off.", "Keine Seite? Mobile Daten ausschalten.")
    steps.append((segno.make_qr(url), say("See the score", "Spielstand ansehen"), [url, hint]))
    for column, (code, title, lines) in enumerate(steps):
        _step(pdf, _MARGIN + column * _COLUMN, top + 28, code, title, lines)
    pdf.set_xy(_MARGIN, top + 72)
    _heading(pdf, say("There is a camera above this table", "Über diesem Tisch hängt eine Kamera"))
    for paragraph in _NOTICE:
        pdf.multi_cell(0, 5.2, say(*paragraph), align="L", new_x="LMARGIN", padding=(1, 0, 0))
    pdf.line(_MARGIN + 1, pdf.y + 11, pdf.w - _MARGIN, pdf.y + 11)


def _step(pdf: FPDF, x: float, y: float, code: segno.QRCode, title: str, lines: list[str]) -> None:
    module = _CODE / len(code.matrix)
    for row, modules in enumerate(code.matrix):
        for column in (column for column, dark in enumerate(modules) if dark):
            # A little too large, so that no viewer shows hairlines between them.
            pdf.rect(x + 1 + column * module, y + row * module, module + 0.03, module + 0.03, "F")
    pdf.set_xy(x + _CODE + 4, y)
    _heading(pdf, title, 14)
    for line in lines:
        pdf.multi_cell(_COLUMN - _CODE - 8, 5.2, line, align="L", new_x="LEFT")


def _heading(pdf: FPDF, text: str, size: int = 16) -> None:
    pdf.set_font("text", "B", size)
    pdf.set_text_color(_WINE)
    pdf.cell(text=text, h=size * 0.5, new_x="LEFT", new_y="NEXT")
    pdf.set_font("text", "", 11.5)
    pdf.set_text_color(_INK)
