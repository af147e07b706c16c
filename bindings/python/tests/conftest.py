import subprocess
import sys
from pathlib import Path

import pytest

import hexfray

PROJECT = Path(__file__).parents[3]
BRUTES = {"sides.*.policy": "Brute"}


@pytest.fixture(autouse=True)
def in_scenarios(monkeypatch):
    monkeypatch.chdir(PROJECT / "scenarios")


@pytest.fixture
def ford():
    return hexfray.load("ford.ron", BRUTES)


@pytest.fixture
def program():
    """Runs the program that the wheel installed."""
    return lambda *words: subprocess.run(
        [Path(sys.executable).with_name("hexfray"), *words], capture_output=True, text=True
    )
