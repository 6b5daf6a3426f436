import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.authoring.material import CELLS
from tests.cli.test_make import items_in, run


def test_what_make_wrote_is_reviewed_in_the_browser(new_page, tmp_path, home):
    (tmp_path / "cells.md").write_text(CELLS)
    out = tmp_path / "out"
    run("make", tmp_path / "cells.md", "--out", out, "--count", 3, "--model", "none")
    command = [sys.executable, "-m", "quizwright", "review", out]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page = new_page()
            page.goto(re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0])
            expect(page.locator("#evidence mark").first).to_be_visible()
            page.keyboard.press("r")
            page.keyboard.press("e")
            page.get_by_label("Explanation").fill("In my own words.")
            page.keyboard.press("Control+Enter")
            expect(page.locator("#tally")).to_contain_text("2 done")
            expect(page.locator("#unsent")).to_be_hidden()
        finally:
            process.terminate()
    [approved] = items_in(out, "approved")
    assert (approved["explanation"], len(items_in(out, "rejected"))) == ("In my own words.", 1)
    assert "In my own words." in (out / "moodle.xml").read_text()
    assert (process.returncode, home.exists()) == (0, False)
