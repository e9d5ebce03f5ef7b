"""Keeps OpenCV's own complaints off standard error, where we give a clearer one."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2


@contextmanager
def opencv_log_silenced() -> Iterator[None]:
    level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        yield
    finally:
        cv2.utils.logging.setLogLevel(level)
