"""The optional buttons and the camera's light. hardware/README.md shows the wiring."""

from collections.abc import Callable
from contextlib import ExitStack
from enum import Enum
from functools import partial
from warnings import catch_warnings

_LIGHT_PIN = 21
_BOUNCE = 0.05  # seconds


class Key(Enum):
    """Each with its GPIO number. A raise must say whose it is, so each column has a button."""

    RAISE_FIRST = 5
    RAISE_SECOND = 6
    RAISE_THIRD = 13
    HOLD = 19
    FOLD = 26
    UNDO = 16


class Glow(Enum):
    """Seconds on and off."""

    DARK = 0, 1
    STEADY = 1, 0
    SLOW = 1, 1
    QUICK = 0.2, 0.2


class PanelError(Exception):
    """The pins cannot be used. The message is meant for the user."""


class Panel:
    """`pressed` is called on a thread of gpiozero's."""

    def __init__(self, pressed: Callable[[Key], None]) -> None:
        try:
            from gpiozero import LED, Button, GPIOZeroError
        except ImportError:
            raise PanelError("gpiozero is missing: `sudo apt install python3-gpiozero`") from None
        try:
            # gpiozero warns of each pin library that it tries in vain.
            with ExitStack() as parts, catch_warnings(action="ignore"):
                self._light = parts.enter_context(LED(_LIGHT_PIN))
                for key in Key:
                    button = parts.enter_context(Button(key.value, bounce_time=_BOUNCE))
                    button.when_pressed = partial(pressed, key)
                self._parts = parts.pop_all()
        except GPIOZeroError as error:
            raise PanelError(f"the GPIO pins cannot be used: {error}") from None
        self._glow = Glow.DARK

    def show(self, glow: Glow) -> None:
        if glow is self._glow:
            return
        self._glow, (on, off) = glow, glow.value
        if on and off:
            self._light.blink(on, off)
        elif on:
            self._light.on()
        else:
            self._light.off()

    def close(self) -> None:
        self._parts.close()
