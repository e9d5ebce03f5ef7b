"""A Raspberry Pi camera module. docs/box.md says where each of these settings comes from."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any

import cv2
import numpy as np

from kiebitz.hardware.device import CameraLost
from kiebitz.hardware.frame import CameraError, Clock, Frame, Picture
from kiebitz.hardware.mats import CARD_MM

_NARROWEST, _WIDEST = 1600, 2304  # pixels of the main stream
_SMALL_WIDTH = 384
_PATIENCE = 2.0  # seconds; with a loose ribbon a capture would wait for ever
_FRAME_MICROSECONDS = 60_000
_LINGER, _REFRESH = 0.6, 1.0  # seconds of fresh pictures after a movement, and between two at rest
_NOISE, _SPECK = 8, 30  # grey levels, and pixels of the small stream
_DEGREES_HIGH, _WIDE_DEGREES_HIGH = 41, 67  # Camera Module 3, and its wide sister


class PiCamera:
    """Sees the sensor's whole field, at a fixed focus, in step with lamps on that mains."""

    def __init__(self, clock: Clock, mains_hertz: int = 50) -> None:
        self._clock = clock
        self._flicker = 1_000_000 // (2 * mains_hertz)
        self._card_width = 0.1

    def check(self) -> None:
        with _opened():
            pass

    def focus(self, card_width: float) -> None:
        self._card_width = card_width

    def frames(self) -> Generator[Frame, None, None]:
        with _opened() as camera:
            size = self._start(camera)
            streams, lens = _Streams(size), self._lens(camera)
            while True:
                if lens != (lens := self._lens(camera)):
                    camera.set_controls(lens)
                with camera.captured_request(wait=_PATIENCE) as request:
                    frame = streams.frame(request, self._clock())
                yield frame

    def _start(self, camera: Any) -> tuple[int, int]:
        """Returns the size of the small stream."""
        mode = _uncropped(camera.sensor_modes)
        small = _scaled(mode["size"], _SMALL_WIDTH)
        configuration = camera.create_video_configuration(
            main={"format": "RGB888", "size": _scaled(mode["size"], _WIDEST)},  # BGR in memory
            lores={"format": "YUV420", "size": small},  # all that a Pi 4 can give
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            controls=self._exposure(camera) | self._lens(camera),
            buffer_count=4,
        )
        camera.configure(configuration)
        camera.start()
        return small

    def _exposure(self, camera: Any) -> dict[str, object]:
        from libcamera import controls

        # In bright light the exposure is shorter than one flicker, and libcamera gives up.
        # Frames that are a whole number of flickers apart are then still lit alike.
        frame = math.ceil(_FRAME_MICROSECONDS / self._flicker) * self._flicker
        wanted = {
            "FrameDurationLimits": (frame, frame),
            "AeFlickerMode": controls.AeFlickerModeEnum.Manual,
            "AeFlickerPeriod": self._flicker,
        }
        return {name: value for name, value in wanted.items() if name in camera.camera_controls}

    def _lens(self, camera: Any) -> dict[str, object]:
        """Autofocus would hunt on passing hands, so the size of a card tells the distance."""
        from libcamera import controls

        if (limits := camera.camera_controls.get("LensPosition")) is None:
            return {}
        wide = "wide" in camera.camera_properties["Model"]
        half_angle = math.radians(_WIDE_DEGREES_HIGH if wide else _DEGREES_HIGH) / 2
        metres = CARD_MM / 1000 / self._card_width / (2 * math.tan(half_angle))
        dioptres = min(max(1 / metres, limits[0]), limits[1])
        return {"AfMode": controls.AfModeEnum.Manual, "LensPosition": dioptres}


class _Streams:
    """Copies the 9 MB of the main stream only when the small one shows that it is worth it."""

    def __init__(self, small_size: tuple[int, int]) -> None:
        self._width, self._height = small_size
        self._small: Picture = np.zeros((self._height, self._width), np.uint8)
        self._moved = -math.inf
        self._copied = Frame(-math.inf, self._small)

    def frame(self, request: Any, now: float) -> Frame:
        # YUV420 begins with the grey picture. Its rows are padded.
        small = request.make_array("lores")[: self._height, : self._width]
        if np.count_nonzero(cv2.absdiff(small, self._small) > _NOISE) > _SPECK:
            self._moved = now
        if now - self._moved < _LINGER or now - self._copied.time >= _REFRESH:
            self._small, self._copied = small, Frame(now, request.make_array("main"))
        return Frame(now, self._copied.picture)


@contextmanager
def _opened() -> Iterator[Any]:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        hint = "install it with `sudo apt install python3-picamera2`"
        raise CameraError(f"picamera2: {error}; {hint}") from None
    # Picamera2() would say so too, but leaks a file descriptor each time that it does.
    if not any("/usb" not in found["Id"] for found in Picamera2.global_camera_info()):
        raise CameraLost("picamera2: no camera found; switch off and check the ribbon cable")
    try:
        camera = Picamera2()
    except RuntimeError:
        raise CameraLost("picamera2: the camera is in use by another program") from None
    try:
        with closing(camera):
            try:
                yield camera
            finally:
                camera.cancel_all_and_flush()  # or closing would queue behind a stalled capture
    except TimeoutError:
        raise CameraLost("picamera2: the camera has stalled; check the ribbon cable") from None
    except (RuntimeError, OSError) as error:
        raise CameraLost(f"picamera2: {error}") from None


def _uncropped(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The quickest sharp mode that sees everything. Left alone, picamera2 may pick a crop."""

    def seen(mode: dict[str, Any]) -> int:
        return int(math.prod(mode["crop_limits"][2:]))

    whole = [mode for mode in modes if seen(mode) >= 0.95 * max(map(seen, modes))]
    sharp = [mode for mode in whole if mode["size"][0] >= _NARROWEST] or whole
    return min(sharp, key=lambda mode: (mode["size"], mode["bit_depth"]))


def _scaled(size: tuple[int, int], widest: int) -> tuple[int, int]:
    """In even numbers, as the streams must be."""
    scale = min(1, widest / size[0])
    return 2 * round(size[0] * scale / 2), 2 * round(size[1] * scale / 2)
