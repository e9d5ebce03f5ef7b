"""`kiebitz demo`, followed in a real browser."""

import re
import subprocess
import sys

from commands import kiebitz
from playwright.sync_api import expect

MAIN = "from kiebitz.cli.app import main; main()"
DEMO = ["demo", "--no-browser", "--port", "0"]


def test_a_browser_follows_the_demo_in_italian_until_the_score_changes(visit):
    command = [sys.executable, "-P", "-c", MAIN, *DEMO, "--speed", "5", "--language", "it"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            page = visit(demo.stdout.readline().split()[-1])
            points = page.locator(".points")
            expect(page.locator("#view-picture.arrived")).to_be_visible()
            expect(points).to_have_count(2)
            expect(points).not_to_have_text(points.all_inner_texts())
            expect(page.locator("#spoken-lines")).to_contain_text(re.compile(r"\d per .+ \d a \d"))
        finally:
            demo.kill()


def test_the_report_holds_the_score_against_the_truth():
    done = kiebitz(*DEMO, "--no-stay", "--speed", 50, "--hands", 1)
    assert "Hands right:  1 of 1" in done.stdout
