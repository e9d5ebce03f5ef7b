"""The interface of a physical camera, as opposed to a video file."""

from typing import Protocol, runtime_checkable

from kiebitz.hardware.frame import Camera, CameraError


class CameraLost(CameraError):
    """The camera is unplugged, stalled or busy. It may come back."""


@runtime_checkable
class Device(Camera, Protocol):
    """A camera that can be checked and focused."""

    def check(self) -> None:
        """Raises `CameraError` unless it could be started now. It takes no picture."""

    def focus(self, card_width: float) -> None:
        """Focuses on a table where a card is that share of the picture's shorter side."""
