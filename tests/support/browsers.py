"""Starts the Chromium that is installed."""

import shutil

from served_site import ROOM_NAME

# The first has no window to draw, and so needs a third of the others' CPU time.
_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
# No other name resolves, so a page that needed the internet would fail here.
_NAMES = f"MAP {ROOM_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
_FLAGS = f"--host-resolver-rules={_NAMES}", "--no-proxy-server", "--disable-gpu"


def launch(chromium, *flags):
    """`chromium` is Playwright's browser type."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    assert program, "the browser tests need Chromium on the PATH; scripts/test installs it"
    return chromium.launch(executable_path=program, args=[*_FLAGS, *flags])
