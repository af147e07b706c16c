"""`hexfray open` in Chromium. `HEXFRAY_PROGRAM` may name the program, and `CHROMIUM` the browser."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

SCENARIOS = Path(__file__).parents[2] / "scenarios"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SCENARIOS, tmp_path / "scenarios")


@pytest.fixture
def workbench(browser, folder):
    """Opens a copy of a shipped scenario, and gives its page, with the `program` behind it."""
    pages, faults = [], []

    def start(file, battles=200):
        command = [os.environ.get("HEXFRAY_PROGRAM", "hexfray"), "open", file, "--no-browser", f"-n{battles}"]
        page = browser.new_page(viewport={"width": 1440, "height": 1000})
        page.program = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        pages.append(page)
        address = page.program.stdout.readline().strip()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(address)
        expect(page.locator("#odds")).to_have_attribute("data-state", "done")
        return page

    yield start
    for page in pages:
        page.close()
        page.program.kill()
        page.program.communicate()
    assert faults == []
