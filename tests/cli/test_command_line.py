import os
import subprocess
import sys
from pathlib import Path

import pytest

import dstdict
from dstdict.storage.cache import cached_json
from dstdict.storage.files import writing


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_help_and_tagging_load_no_numeric_library(listed):
    listed({"price": {"cheap": ["budget"]}}).save("d.json")
    result = python(
        "import sys, dstdict.cli\n"
        "assert 'pydantic' not in sys.modules\n"
        "assert dstdict.Matcher('d.json', fuzzy=True).find('on a budgte')\n"
        "print({'torch', 'sklearn', 'nltk', 'numpy', 'transformers'} & set(sys.modules))"
    )
    assert result.stdout == "set()\n", result.stderr


def test_bad_input_leaves_the_output_as_it_was(cli, listed, write):
    listed({"price": {"cheap": []}}).save("d.json")
    before = Path("d.json").read_bytes()
    result = cli("build", write("o.yaml", "slots:\n  a: [x\n"), "-o", "d.json", status=2)
    assert result.stderr.startswith("Error: o.yaml, line 3: not valid YAML")
    assert (result.stdout, Path("d.json").read_bytes()) == ("", before)


def test_a_file_that_is_no_dictionary_is_not_overwritten(cli, write):
    path, other = write("o.yaml", "slots: {a: [x]}"), write("notes.json", "[1]")
    assert "It is left as it is" in cli("build", path, "-o", other, status=2).stderr
    assert other.read_text() == "[1]"


@pytest.mark.parametrize("command", ["build", "import"])
@pytest.mark.parametrize(("source", "output"), [("o", "o"), ("r", "o"), ("r", "r")])
def test_an_input_is_never_the_output(cli, write, command, source, output):
    write("o.yaml", "slots: {a: [x]}")
    write("r.yaml", "ontology: o.yaml")
    result = cli(command, f"{source}.yaml", "-o", f"{output}.yaml", "--fresh", status=2)
    assert "is itself an input" in result.stderr


def test_import_does_not_strip_a_dictionary_in_place(cli, listed):
    listed({"a": {"x": ["y"]}}).save("dictionary.json")
    assert "is itself an input" in cli("import", "dictionary.json", status=2).stderr


@pytest.mark.parametrize("name", ["d.json.zip", "d.json.gz"])
def test_an_output_is_packed_as_its_name_says(listed, name):
    listed({"price": {"cheap": ["budget"]}}).save(name)
    assert b"budget" not in Path(name).read_bytes()
    assert dstdict.Dictionary.load(name).accepted() == {"price": {"cheap": ["budget"]}}


def test_columns_align_whatever_the_script(cli, listed):
    listed({"s": {"v": ["便宜", "abcd"]}}).save("d.json")
    wide, narrow = cli("show", "d.json").stdout.splitlines()[1:]
    assert wide.replace("便宜", "abcd") == narrow


def test_an_interrupted_write_leaves_the_old_file_and_no_litter(write):
    path = write("out/file", "old")
    with pytest.raises(KeyboardInterrupt), writing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(p.name, p.read_text()) for p in path.parent.iterdir()] == [("file", "old")]


def test_a_damaged_cache_is_made_again(monkeypatch, tmp_path):
    monkeypatch.setenv("DSTDICT_CACHE", str(tmp_path))
    assert cached_json("n", "key", lambda: 1) == cached_json("n", "key", lambda: 2) == 1
    (stored,) = (tmp_path / "n").iterdir()
    stored.write_bytes(stored.read_bytes()[:-1] + b"7")
    assert cached_json("n", "key", lambda: 3) == 3


BUILD = "from dstdict.cli import app; app(['build', 'r.yaml'])"


def test_a_first_run_with_no_network_names_the_model_and_the_way_round(write):
    write("o.yaml", "slots: {a: [cheap]}")
    write("r.yaml", "ontology: o.yaml")
    result = python(BUILD, HF_HUB_OFFLINE="1", HF_HOME="empty", HF_HUB_CACHE="empty")
    assert result.returncode == 2
    assert "all-MiniLM-L6-v2" in result.stderr
    assert "--vectors" in result.stderr
    assert "Traceback" not in result.stderr


def test_later_runs_work_offline(cli, write):
    write("r.yaml", "ontology: o.yaml\nmethod: radius\nvocabulary_size: 500")
    write("o.yaml", "slots: {a: [cheap]}")
    cli("build", "r.yaml")
    write("o.yaml", f"slots: {{a: [a phrase never seen in {os.urandom(4).hex()}]}}")
    assert python(BUILD, HF_HUB_OFFLINE="1").returncode == 0


def test_results_are_utf_8_in_any_locale(listed):
    listed({"s": {"v": ["café"]}}).save("d.json")
    show = "from dstdict.cli import app; app(['show', 'd.json'])"
    assert "café" in python(show, PYTHONIOENCODING="ascii").stdout


def test_users_text_reaches_the_terminal_as_text(cli, listed):
    listed({"s": {"v": ["\x1b[31mred"]}}).save("d.json")
    assert r"\x1b[31mred" in cli("show", "d.json").stdout


@pytest.mark.parametrize(
    ("arguments", "module", "extra"),
    [
        ("vectors neighbours pipeline a", "spacy.vocab", "spacy"),
        ("build d.json --chat-url http://127.0.0.1:1/v1 --chat-model m", "openai", "chat"),
    ],
)
def test_a_missing_extra_names_its_install_command(
    cli, listed, write, monkeypatch, arguments, module, extra
):
    listed({"s": {"v": []}}).save("d.json")
    write("pipeline/vocab/key2row", "")
    monkeypatch.setitem(sys.modules, module, None)
    assert f'pip install "dstdict[{extra}]"' in cli(*arguments.split(), status=2).stderr
