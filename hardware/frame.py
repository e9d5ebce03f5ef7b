"""A frame, and the interface of everything that gives frames."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from numpy.typing import NDArray

# OpenCV's stubs promise no element type, so neither can we. Pictures are 8-bit BGR or BGRA.
Picture: TypeAlias = NDArray[Any]
Clock: TypeAlias = Callable[[], float]


@dataclass(frozen=True, slots=True)
class Frame:
    """A picture and the time, in seconds, at which it was taken."""

    time: float
    picture: Picture


class CameraError(Exception):
    """A camera or a recording gives no pictures. The message is meant for the user."""


class Camera(Protocol):
    def frames(self) -> Generator[Frame, None, None]:
        """Frames in order of time. Closing the generator lets go of the device."""
        ...
