"""A photo with its cards outlined and named."""

from collections.abc import Sequence

import cv2
import numpy as np

from kiebitz.hardware import Picture
from kiebitz.vision.recognition.photo_search import Found

_GREEN, _WHITE = (60, 130, 20), (255, 255, 255)


def marked_jpeg(picture: Picture, found: Sequence[Found]) -> bytes:
    marked, font = picture.copy(), cv2.FONT_HERSHEY_DUPLEX
    for _, _, box in found:
        outline = box.corners.round().astype(np.int32)
        cv2.polylines(marked, [outline], True, _GREEN, max(2, round(box.width / 25)), cv2.LINE_AA)
    for card, _, box in found:  # after all outlines, so that none crosses a name
        size, weight = box.width / 110, max(1, round(box.width / 70))
        (width, height), _ = cv2.getTextSize(str(card), font, size, weight)
        x, y, margin = round(box.x - width / 2), round(box.y + height / 2), height // 3
        cv2.rectangle(
            marked, (x - margin, y + margin), (x + width + margin, y - height - margin), _GREEN, -1
        )
        cv2.putText(marked, str(card), (x, y), font, size, _WHITE, weight, cv2.LINE_AA)
    return cv2.imencode(".jpg", marked)[1].tobytes()
