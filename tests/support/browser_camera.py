"""Chromium as a phone whose camera plays a file."""

import cv2
from browsers import launch

FILE_FRAMES_PER_SECOND = 30  # Chromium plays every MJPEG file at this rate, in a loop
PARTING_SECONDS = 3
LANDSCAPE_PHONE = {"width": 740, "height": 360}


def write_camera_file(path, frames):
    """Writes the frames as MJPEG, each until the next one's time. Returns that of the last.

    The last one stays for `PARTING_SECONDS`, before Chromium starts the file again.
    """
    with path.open("wb") as file:
        jpeg, written = b"", 0
        for frame in frames:
            due = round(frame.time * FILE_FRAMES_PER_SECOND)
            encoded = cv2.imencode(".jpg", frame.picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
            file.write((jpeg or encoded.tobytes()) * (due - written))
            jpeg, written = encoded.tobytes(), due
        file.write(jpeg * PARTING_SECONDS * FILE_FRAMES_PER_SECOND)
    return frame.time


def launch_with_camera(chromium, path, answer="allow"):
    """A browser that plays the file from its start each time that a page opens the camera.

    Asked for the camera, its user gives that `answer`: allow or deny.
    """
    camera = "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={path}"
    return launch(chromium, *camera, f"--use-fake-ui-for-media-stream={answer}")


def new_phone(browser):
    """A page that has got past the certificate's warning."""
    page = browser.new_context(
        ignore_https_errors=True, viewport=LANDSCAPE_PHONE, locale="en"
    ).new_page()
    page.set_default_timeout(60_000)
    return page


def drag_corners(page, corners):
    """Drags the outline's corners, clockwise from the top left, to these shares of the picture."""
    for number, (x, y) in enumerate(corners, 1):
        page.get_by_role("button", name=f"Corner {number}").hover()
        picture = page.locator("#picture").bounding_box()
        page.mouse.down()
        page.mouse.move(picture["x"] + x * picture["width"], picture["y"] + y * picture["height"])
        page.mouse.up()
