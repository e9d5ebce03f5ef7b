"""`kiebitz demo`, followed in a real browser."""

import subprocess
import sys

from playwright.sync_api import expect

MAIN = "from kiebitz.cli._app import main; main()"
OPTIONS = ["--no-browser", "--port", "0", "--speed", "6", "--hands", "1"]


def test_a_browser_follows_the_demo_until_the_score_changes(visit):
    command = [sys.executable, "-P", "-c", MAIN, "demo", *OPTIONS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            page = visit(demo.stdout.readline().split()[-1])
            points = page.locator(".points")
            expect(points).to_have_text(["0", "0"])
            expect(points).not_to_have_text(["0", "0"])
            assert page.locator("#view-picture").evaluate("picture => picture.naturalWidth") > 300
            report = "".join(
                iter(demo.stdout.readline, "The pages stay up until you press Ctrl-C.\n")
            )
        finally:
            demo.kill()
    assert "1 of 1" in report
