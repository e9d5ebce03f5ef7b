"""`kiebitz doctor`: what is wrong with this box, and what to do about it."""

from __future__ import annotations

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median
from timeit import repeat
from typing import TYPE_CHECKING, NamedTuple

import typer

from kiebitz.cli.networks import Data, Models, data_path, load_networks
from kiebitz.cli.options import AsJson
from kiebitz.cli.output import Failure, print_json
from kiebitz.cli.serve import Mains, Source

if TYPE_CHECKING:
    from kiebitz.hardware import Frame, Picture
    from kiebitz.table.storage import DataFolder
    from kiebitz.vision.recognition import Networks

_SAMPLE_SECONDS = 2.0  # in which the exposure settles
_MIN_FRAMES_PER_SECOND = 10
_MAX_LOOK_SECONDS = 0.2  # to find and read a card
_HOT_CELSIUS = 80  # from which a Pi slows itself down
_REMEDIES = {
    "dark": "Use a brighter lamp, and see that the shutter is open.",
    "glare": "The lamp is mirrored in the table. Move it aside, or lay a cloth.",
    "blurred": "Wipe the lens, and set the camera up again so that it focuses.",
    "high": "The cards are too small. Hang the camera lower.",
    "low": "The play area fills the picture. Hang the camera higher, over its middle.",
    "tilted": "Point the camera straight down.",
    "moved": "Set the camera up again on the owner's page.",
}


class Finding(NamedTuple):
    """The result of one check. It is a fault if `do` names a remedy."""

    check: str
    found: str
    do: str | None = None


def doctor(
    source: Source = "auto",
    data: Data = None,
    mains: Mains = 50,
    models: Models = None,
    as_json: AsJson = False,
) -> None:
    """Check the camera, light, models, disk, temperature and speed. Lay a few cards out first."""
    from kiebitz.table.storage import DataFolder

    findings = []
    for finding in _examine(DataFolder(data_path(data)), source, mains, models):
        findings.append(finding)
        if not as_json:
            print(f"{'FAULT' if finding.do else 'ok':6}{finding.check:13}{finding.found}")
            if finding.do:
                print(f"{'':19}{finding.do}")
    if as_json:
        print_json([finding._asdict() for finding in findings])
    if any(finding.do for finding in findings):
        raise typer.Exit(1)


def _examine(folder: DataFolder, source: str, mains: int, models: Path | None) -> Iterator[Finding]:
    try:
        networks = load_networks(models, folder.path)
        yield Finding("models", "both load")
    except Failure as failure:
        networks = None
        yield Finding("models", str(failure), "Mend that file, or install Kiebitz again.")
    camera, picture = _check_camera(source, mains)
    yield camera
    if picture is not None:
        yield from _check_light(folder, networks, picture)
    yield _check_disk(folder.path)
    yield _check_evenings(folder)
    yield from _check_board()
    if networks:
        yield _check_speed(networks)


def _check_camera(source: str, mains: int) -> tuple[Finding, Picture | None]:
    from kiebitz.hardware import CameraError, camera_named

    remedy = "Check its cable and --source. If the players have it on, switch it off first."
    if source == "none":
        return Finding("camera", "none, so the score is kept by hand"), None
    try:
        if (camera := camera_named(source, time.monotonic, mains)) is None:
            return Finding("camera", "no free camera was found", remedy), None
        with closing(camera.frames()) as frames:
            rate, picture = _sample(frames)
    except CameraError as error:
        return Finding("camera", str(error), remedy), None
    found = f"{picture.shape[1]}×{picture.shape[0]}, {rate:.0f} frames a second"
    slow = "Too slow for quick play. Give it more light, or a USB port of its own."
    return Finding("camera", found, slow if rate < _MIN_FRAMES_PER_SECOND else None), picture


def _sample(frames: Iterator[Frame]) -> tuple[float, Picture]:
    """Reads frames for a moment, and returns their rate and the last picture."""
    first = last = next(frames)
    count = 0
    while last.time - first.time < _SAMPLE_SECONDS and (frame := next(frames, None)):
        last, count = frame, count + 1
    return count / max(last.time - first.time, 0.001), last.picture


def _check_light(
    folder: DataFolder, networks: Networks | None, picture: Picture
) -> Iterator[Finding]:
    from kiebitz.table.live import Calibration
    from kiebitz.table.storage import StorageError
    from kiebitz.vision.geometry import PlayArea, advise
    from kiebitz.vision.recognition import find_separate_cards

    try:
        calibration = Calibration.load(folder)
    except StorageError as error:
        calibration = None
        yield Finding("set-up", str(error), _REMEDIES["moved"])
    area = calibration.area if calibration else PlayArea()
    cards = find_separate_cards(networks, picture) if networks else []
    if cards:
        area = replace(area, card_width=median(c.width for c in cards) / min(picture.shape[:2]))
    faults = [str(advice) for advice in advise(picture, area, cards)]
    if calibration and calibration.has_moved(picture):
        faults.append("moved")
    yield from (Finding("light", fault, _REMEDIES[fault]) for fault in faults)
    if not faults:
        focus = f"{len(cards)} cards are sharp" if cards else "no card lay there to judge the focus"
        yield Finding("light", f"bright enough; {focus}")


def _check_disk(path: Path) -> Finding:
    from kiebitz.table.storage import LOW_DISK_BYTES

    try:
        there = next(folder for folder in (path, *path.absolute().parents) if folder.exists())
        free = shutil.disk_usage(there).free
        tempfile.TemporaryFile(dir=there).close()
    except OSError as error:
        remedy = "Check who owns the folder. If the card has gone read-only, replace it."
        return Finding("disk", f"{path}: {error.strerror}", remedy)
    remedy = "Make a backup and forget old evenings, or use a larger card."
    return Finding("disk", f"{free / 1e9:.1f} GB free", remedy if free < LOW_DISK_BYTES else None)


def _check_evenings(folder: DataFolder) -> Finding:
    from kiebitz.table.storage import StorageError, TooNew

    try:
        folder.refuse_newer()
        for evening in folder.evenings():
            with closing(folder.open_journal(evening)) as journal:
                journal.check()
    except TooNew as error:
        return Finding("evenings", str(error), "Upgrade Kiebitz.")
    except StorageError as error:
        return Finding("evenings", str(error), "Start the table again: it rescues what is whole.")
    if kept := len(list(folder.path.glob("damaged/*"))):
        remedy = (
            f"Make a backup, and replace the card if it recurs. Then empty {folder.path}/damaged."
        )
        return Finding("evenings", f"{kept} had to be rescued", remedy)
    return Finding("evenings", f"{len(folder.evenings())} stored, all whole")


def _check_board() -> Iterator[Finding]:
    from kiebitz.hardware import temperature, was_underpowered

    if (degrees := temperature()) is None:
        yield Finding("temperature", "this computer does not tell")
    else:
        remedy = "Fit the cooler, and keep the box away from the lamp."
        yield Finding(
            "temperature", f"{degrees:.0f} °C", remedy if degrees >= _HOT_CELSIUS else None
        )
    if was_underpowered():
        yield Finding("power", "the voltage has dropped", "Use Raspberry Pi's own power supply.")


def _check_speed(networks: Networks) -> Finding:
    import numpy as np

    from kiebitz.vision.geometry import CROP_SIZE

    area, crop = np.zeros((256, 288, 3), np.uint8), np.zeros((*CROP_SIZE[::-1], 3), np.uint8)
    looks = repeat(lambda: (networks.locator.locate(area, 1), networks.reader.read(crop)), number=1)
    remedy = "Cards will show late. Stop other programs, cool the box, or use a Pi 5."
    found = f"{median(looks) * 1000:.0f} ms to find and read a card"
    return Finding("speed", found, remedy if median(looks) > _MAX_LOOK_SECONDS else None)
