"""The optional buttons and the camera's light. hardware/README.md shows the wiring."""

from collections.abc import Callable
from contextlib import ExitStack
from enum import Enum
from functools import partial
from warnings import catch_warnings

_LIGHT_PIN = 21
_BOUNCE_SECONDS = 0.05


class PanelButton(Enum):
    """The buttons, by GPIO number. A raise must say whose it is, so each column has one."""

    RAISE_FIRST = 5
    RAISE_SECOND = 6
    RAISE_THIRD = 13
    HOLD = 19
    FOLD = 26
    UNDO = 16


class LightPattern(Enum):
    """How the light shines, as seconds on and seconds off."""

    DARK = 0, 1
    STEADY = 1, 0
    SLOW = 1, 1
    QUICK = 0.2, 0.2


class PanelError(Exception):
    """The pins cannot be used. The message is meant for the user."""


class Panel:
    """The buttons and the light on the GPIO pins. `on_press` runs on a thread of gpiozero's."""

    def __init__(self, on_press: Callable[[PanelButton], None]) -> None:
        try:
            from gpiozero import LED, Button, GPIOZeroError
        except ImportError:
            raise PanelError("gpiozero is missing: `sudo apt install python3-gpiozero`") from None
        try:
            # gpiozero warns of each pin library that it tries in vain.
            with ExitStack() as parts, catch_warnings(action="ignore"):
                self._light = parts.enter_context(LED(_LIGHT_PIN))
                for which in PanelButton:
                    button = parts.enter_context(Button(which.value, bounce_time=_BOUNCE_SECONDS))
                    button.when_pressed = partial(on_press, which)
                self._parts = parts.pop_all()
        except GPIOZeroError as error:
            raise PanelError(f"the GPIO pins cannot be used: {error}") from None
        self._pattern = LightPattern.DARK

    def show(self, pattern: LightPattern) -> None:
        if pattern is self._pattern:
            return
        self._pattern, (on, off) = pattern, pattern.value
        if on and off:
            self._light.blink(on, off)
        elif on:
            self._light.on()
        else:
            self._light.off()

    def close(self) -> None:
        self._parts.close()
