"""The manual's console sessions run as they are written, in a folder that `init` has filled."""

import json
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from urllib.request import urlopen

import pytest
from conftest import ROOT

import dstdict

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
NEED_OTHER_FILES = ("attributes", "diff")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "$ dstdict" in p.read_text()], ids=lambda p: p.name
)
def test_the_documented_commands_run(page, cli, wordnet):
    dstdict.init(examples=True)
    with ExitStack() as running:
        for line in re.findall(r"^\$ (.*)", page.read_text(), re.MULTILINE):
            words, piped = shlex.split(line, comments=True), None
            if words[0] == "echo":
                piped, words = words[1], words[3:]
            if words[-1] == "&":
                address = running.enter_context(serving(words[1:-1]))
            elif words[0] == "curl":
                route = words[1].partition("/")[2]
                assert json.load(urlopen(f"{address}/{route}", words[3].encode()))
            elif words[0] == "dstdict" and words[1] not in NEED_OTHER_FILES:
                cli(*words[1:], input=piped)


@contextmanager
def serving(arguments):
    """The page's own port may be in use, so a free one overrides it."""
    command = [sys.executable, "-m", "dstdict", *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def test_an_argument_outside_its_enum_is_mended_as_the_manual_shows(wordnet):
    page = (ROOT / "docs/resolving.md").read_text()
    (code,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(code, names := {})
    assert names["mended"]("priority", "urgent") == "HIGH"
    with pytest.raises(ValueError, match="must be one of"):
        names["mended"]("priority", "banana")


def test_the_readmes_python_runs(wordnet):
    dstdict.init(examples=True)
    (code,) = re.findall(r"```python\n(.*?)```", PAGES[0].read_text(), re.DOTALL)
    exec(code, names := {})
    assert "pricey" in names["dictionary"].accepted()["price range"]["expensive"]


def test_the_vectors_pages_python_runs():
    dstdict.init(examples=True)
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/vectors.md").read_text(), re.DOTALL)
    exec(code, names := {"dstdict": dstdict})
    cost = names["fit"].costs["synonym_attract"]
    assert cost.after < cost.before


def test_every_link_within_the_manual_leads_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in anchors, f"{page.name}: {file}#{anchor}"


def test_the_api_page_names_all_that_is_public():
    page = (ROOT / "docs/api.md").read_text()
    assert [name for name in dstdict.__all__ if name not in page] == []
