"""The computer's temperature and power supply."""

import subprocess
from contextlib import suppress
from pathlib import Path

THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")

_UNDERVOLTAGE_SINCE_BOOT = 1 << 16


def temperature() -> float | None:
    """The processor's temperature in degrees Celsius, if there is a sensor."""
    with suppress(OSError, ValueError):
        return int(THERMOMETER.read_text()) / 1000
    return None


def was_underpowered() -> bool | None:
    """Whether the voltage has dropped since it was switched on. Only a Pi can tell."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        answer = subprocess.check_output(["vcgencmd", "get_throttled"], text=True, timeout=5)
        return bool(int(answer.partition("=")[2], 16) & _UNDERVOLTAGE_SINCE_BOOT)
    return None
