"""The order in which `make install` looks for torch, with scripts in the place of pip and uv."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")
MAKEFILE = Path(__file__).parent.parent / "Makefile"
STEPS = ["--no-index", "--torch-backend auto", "--requirement"]


@pytest.mark.parametrize(
    ("failing", "taken"),
    [
        ("nothing", ["--no-index", "--requirement"]),
        ("*--no-index*", STEPS),
        ("*--no-index*|*--torch-backend*", STEPS),
    ],
)
def test_torch_comes_from_disk_or_by_uv_or_else_from_pip(write, failing, taken):
    script = f'#!/bin/sh\necho "$*" >> calls\ncase "$*" in {failing}) exit 1;; esac\n'
    for name in (".venv/bin/pip", ".venv/bin/uv", "requirements.txt", "pyproject.toml"):
        write(name, script).chmod(0o755)
    subprocess.run(["make", "-sf", MAKEFILE, "PYTHON=true", ".venv/installed"], check=True)
    calls = Path("calls").read_text().splitlines()
    assert [step for call in calls for step in STEPS if step in call] == taken
