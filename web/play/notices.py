"""What the box has to tell the table about itself."""

from kiebitz.engine import Phrase
from kiebitz.table.live import Snapshot
from kiebitz.web.common import current_site, t

_CAMERA = {
    "none": Phrase("No camera", "Ohne Kamera"),
    "off": Phrase("The camera is off", "Die Kamera ist aus"),
    "starting": Phrase("The camera is starting", "Die Kamera startet"),
    "seeing": Phrase("The camera sees the table", "Die Kamera sieht den Tisch"),
    "lost": Phrase("The camera has no picture", "Die Kamera hat kein Bild"),
}
_NOTICES = {
    "recording": Phrase(
        "Recording: video of the play area is being saved.",
        "Aufnahme: Ein Video der Spielfläche wird gespeichert.",
    ),
    "disk": Phrase(
        "The storage is nearly full or failing. Tell the owner.",
        "Der Speicher ist fast voll oder defekt. Sagt es dem Wirt.",
    ),
    "rescued": Phrase(
        "This evening's file was damaged. What was whole has been rescued: check the sheet.",
        "Die Datei dieses Abends war beschädigt. Was heil war, ist gerettet: Prüft den Zettel.",
    ),
    "moved": Phrase(
        "The camera has been moved. Ask the owner to set it up again.",
        "Die Kamera ist verrutscht. Der Wirt kann sie neu einrichten.",
    ),
    "dark": Phrase(
        "It is too dark for the camera. More light, please.",
        "Der Kamera ist es zu dunkel. Mehr Licht, bitte.",
    ),
}


def camera_state(snapshot: Snapshot) -> str:
    return t(*_CAMERA[snapshot.camera])


def notices(snapshot: Snapshot) -> dict[str, str]:
    return {key: t(*text) for key, text in _NOTICES.items() if key in snapshot.notices}


def recording_sign() -> str | None:
    """The one notice that stands on every page, not only on the scoreboard."""
    return notices(current_site().live.snapshot).get("recording")
