import errno
import hashlib
import lzma
import re
import subprocess
import sys
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread
from unittest.mock import Mock

import pytest

from dstdict.storage import downloads


@pytest.fixture
def published(write, monkeypatch, tmp_path):
    """A publisher on this machine, and a catalogue that pins its one file."""
    path = write("site/corpus.json", "[1, 2]")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        pinned = {"toy/corpus.json.xz": ["corpus.json", hashlib.sha256(b"[1, 2]").hexdigest()]}
        toy = downloads.Download("a toy", f"http://127.0.0.1:{server.server_port}/", pinned)
        monkeypatch.setattr(downloads, "catalogue", lambda: {"toy": toy})
        yield path
        server.shutdown()


FETCH = "data", "fetch", "toy", "--data", "data"


def test_a_file_is_fetched_once(cli, published):
    assert cli(*FETCH).stdout.strip() == str(Path("data/toy/corpus.json.xz"))
    assert lzma.decompress(Path("data/toy/corpus.json.xz").read_bytes()) == b"[1, 2]"
    published.unlink()
    cli(*FETCH)


@pytest.mark.parametrize("name", ["corpus.csv.gz", "corpus.zip"])
def test_a_publishers_archive_is_kept_as_it_is(cli, published, name):
    pins = downloads.catalogue()["toy"].files
    pins[name] = pins.popitem()[1]
    for _ in range(2):
        cli(*FETCH)
        assert Path("data", name).read_bytes() == published.read_bytes()


@pytest.mark.parametrize(
    ("fault", "status"), [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "No space left"), 2)]
)
@pytest.mark.parametrize("step", ["pooch.core.hash_matches", "os.fsync"])
def test_a_download_that_is_cut_off_leaves_nothing(
    cli, published, monkeypatch, step, fault, status
):
    with monkeypatch.context() as patch:
        patch.setattr(step, Mock(side_effect=fault))
        assert ("No space" in cli(*FETCH, status=status).stderr) == (status == 2)
    assert list(Path("data/toy").iterdir()) == []
    cli(*FETCH)


def test_a_download_that_is_killed_is_made_again(cli, published):
    (toy,) = downloads.catalogue().values()
    code = (
        "import os, pathlib; from dstdict.storage.downloads import *; "
        "os.fsync = lambda _: os._exit(9); "
        f"fetch({toy!r}, pathlib.Path('data'))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert not Path("data/toy/corpus.json.xz").exists()
    cli(*FETCH)
    assert lzma.decompress(Path("data/toy/corpus.json.xz").read_bytes()) == b"[1, 2]"


def test_nothing_is_kept_of_a_changed_or_missing_file(cli, published):
    published.write_text("[3]")
    assert "did not give the pinned file" in cli(*FETCH, status=2).stderr
    published.unlink()
    assert "could not be downloaded" in cli(*FETCH, status=2).stderr
    assert list(Path("data/toy").iterdir()) == []


def test_a_file_may_be_pinned_by_its_hash_in_git(cli, published):
    (pinned,) = downloads.catalogue()["toy"].files.values()
    pinned[1] = "git:fd8ef09578751554da783b081ce80c410a73b794"  # as `git hash-object` gives
    published.write_text("[1, 3]")
    assert "did not give the pinned file" in cli(*FETCH, status=2).stderr
    published.write_text("[1, 2]")
    for _ in range(2):
        cli(*FETCH)


def test_the_users_own_file_is_not_replaced(cli, published, write):
    own = write("data/toy/corpus.json.xz", lzma.compress(b"mine"))
    assert "is not the published file" in cli(*FETCH, status=2).stderr
    assert lzma.decompress(own.read_bytes()) == b"mine"


def test_everything_offered_is_pinned():
    for download in downloads.catalogue().values():
        assert download.url.startswith("https://")
        pins = [pin for _, pin in download.files.values()]
        assert all(re.fullmatch("[0-9a-f]{64}|git:[0-9a-f]{40}", pin) for pin in pins)


def test_the_pins_are_those_of_the_data_folder(data):
    for name in ("woz", "constraints", "simlex", "similarity", "semeval"):
        download = downloads.catalogue()[name]
        if all((data / place).exists() for place in download.files):
            assert len(downloads.fetch(download, data)) == len(download.files)
        else:
            pytest.skip(f"the data folder lacks '{name}'")
