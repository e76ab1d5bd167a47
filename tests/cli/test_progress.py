import sys

import pytest

from dstdict.cli import progress
from dstdict.progress import reporting_to, track


@pytest.fixture
def run(monkeypatch, capsys):
    """Loop over items on a clock of our own, and return what was printed."""

    def run(items, seconds_each, *arguments, **keywords):
        seen = []
        monkeypatch.setattr(progress, "monotonic", lambda: len(seen) * seconds_each)
        with reporting_to(progress.show_progress):
            for item in track(items, "Reading [a]", *arguments, **keywords):
                seen.append(item)
        printed = capsys.readouterr()
        assert seen and not printed.out
        return printed.err.splitlines()

    return run


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_quick_step_prints_nothing(run, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert run(range(1000), 0.001) == []


def test_a_long_step_prints_its_count_now_and_then(run):
    assert run(range(40), 1) == [f"Reading [a]: {done} of 40" for done in (2, 17, 32)]


def test_batches_count_as_their_items_and_a_stream_has_no_total(run):
    assert run(["x" * 1500, "x" * 500], 5, 2000, size=len) == ["Reading [a]: 1,500 of 2,000"]
    assert run(iter("abc"), 1) == ["Reading [a]: 2 so far"]


def test_a_terminal_gets_a_bar_with_the_count(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    shown = "".join(run(range(40), 1))
    assert "Reading [a]" in shown and "39 of 40" in shown and "\x1b[" in shown
