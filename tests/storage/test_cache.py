import importlib
import sys

import pytest

from dstdict import DstdictError
from dstdict.storage.cache import code_fingerprint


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
