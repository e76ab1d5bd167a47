import importlib
import json
import os
import sys

import pytest

from dstdict import DstdictError
from dstdict.storage.cache import code_fingerprint, fingerprint, recall, store


@pytest.fixture
def package(write, tmp_path, monkeypatch):
    """An importable package `toy`, with a function `toy.maker.make` and a data file."""
    write("toy/__init__.py", "")
    write("toy/maker.py", "def make(): return 1")
    write("toy/data/weights.json", "[1]")
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("toy.maker")
    yield sys.modules["toy"]
    del sys.modules["toy"], sys.modules["toy.maker"]


def fresh_fingerprint(*code):
    code_fingerprint.cache_clear()
    return code_fingerprint(*code)


def test_a_function_stands_for_its_file_and_a_package_for_its_folder(package, write):
    def both():
        return fresh_fingerprint(package.maker.make), fresh_fingerprint(package)

    function, folder = both()
    write("toy/__pycache__/maker.cpython-399.pyc", "compiled")
    assert both() == (function, folder)
    write("toy/data/weights.json", "[2]")
    assert both()[0] == function and both()[1] != folder
    write("toy/maker.py", "def make(): return 2")
    assert both()[0] != function


def test_code_cannot_be_named_by_a_path_that_may_go_stale():
    with pytest.raises(TypeError):
        code_fingerprint("building/space.py")


def test_a_file_that_has_gone_is_an_error_and_not_an_empty_hash(package, tmp_path):
    (tmp_path / "toy/maker.py").unlink()
    with pytest.raises(DstdictError, match=r"maker\.py: cannot be read"):
        fresh_fingerprint(package.maker.make)


@pytest.fixture
def filled(monkeypatch, tmp_path):
    """A cache of 5 kB, with four entries of 1,032 bytes. The oldest is a chat answer."""
    monkeypatch.setenv("DSTDICT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("DSTDICT_CACHE_GB", "5e-6")
    for number, kind in enumerate(["chat", "fits", "fits", "fits"]):
        store(kind, number, bytes(1000))
        os.utime(tmp_path / "cache" / kind / fingerprint(number), (number, number))


def test_the_least_recently_used_entry_goes_and_chat_answers_go_last(filled):
    recall("fits", 1)
    store("fits", 4, bytes(1000))
    assert [n for n in range(5) if recall("fits", n) or recall("chat", n)] == [0, 1, 3, 4]


def test_the_cache_never_passes_its_limit(filled, tmp_path):
    for size in range(0, 6000, 370):
        store("fits", size, bytes(size))
        assert sum(path.stat().st_size for path in tmp_path.glob("cache/*/*")) <= 5000


def test_an_entry_larger_than_the_cache_pushes_nothing_out(filled, caplog):
    store("fits", "huge", bytes(6000))
    assert "larger than DSTDICT_CACHE_GB" in caplog.text and recall("fits", 1)


def test_the_command_shows_and_clears_only_our_own_files(filled, cli, write):
    shown = json.loads(cli("cache", "--json").stdout)
    assert (shown["bytes"], shown["limit"], shown["kinds"]["fits"]["entries"]) == (4128, 5000, 3)
    assert "Did you mean 'fits'?" in cli("cache", "--clear", "fit", status=2).stderr
    assert "holds 1.0 kB, of at most 5.0 kB" in cli("cache", "--clear", "fits").stdout
    others = [write(f"cache/{name}", "mine" * 20) for name in ("a.txt", "fits/0123456789abcdef")]
    assert "Freed 1.0 kB" in cli("cache", "--clear").stderr
    assert recall("chat", 0) is None and all(path.exists() for path in others)


@pytest.mark.parametrize("limit", ["lots", "-1", "nan", "inf"])
def test_a_limit_that_is_no_size_is_named(cli, monkeypatch, limit):
    monkeypatch.setenv("DSTDICT_CACHE_GB", limit)
    assert f"DSTDICT_CACHE_GB is '{limit}'" in cli("cache", status=2).stderr
