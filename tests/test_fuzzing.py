"""No input ends in a traceback. Set FUZZ to a number of examples for a longer run."""

import os
import re
import tracemalloc
from contextlib import nullcontext, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from platform_samples import SAMPLES, SCHEMAS

import dstdict
from dstdict.api.source import read_source
from dstdict.attributes.resources.ngrams import read_counts
from dstdict.attributes.resources.wikipedia import read_leads
from dstdict.attributes.terms import Terms
from dstdict.attributes.triples import read_triples
from dstdict.lexicon.conceptnet import read_conceptnet
from dstdict.lexicon.pair_files import read_pairs, read_ppdb
from dstdict.logs.reading import read_log
from dstdict.tracking.corpus import read_corpus
from dstdict.tracking.formats import json_lines
from dstdict.tracking.settings import CorpusSettings
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.reading import read_vectors
from dstdict.vectors.similarity import read_benchmark

RELEASED = Path(__file__).parent / "released"
ONTOLOGY = dstdict.Ontology.model_validate({"slots": {"s": ["v"]}})
OPEN_ONTOLOGY = dstdict.Ontology.model_validate({"slots": {"s": ["v"], "a.s": {"kind": "names"}}})
TERMS = Terms(["frog", "leg"], {})
ODD = [
    *"{ } [ ] , : \" ' - * & ! | # ; \\ / < > ( ) 0 -1 1e999 null true {} [] é ² \n \r \t".split(
        " "
    ),
    *(" ", "", "\0", "\ufeff", "\\ud800", "9" * 30),
]


def source(path):
    return read_source(path, None, {})


def imported(path):
    return dstdict.import_lists(path)


READERS = {
    "o.yaml": (
        source,
        "name: n\nslots:\n  a: [x, 1]\n  b:\n    values:\n      c: {say: d, never: [e]}\n",
    ),
    "o.csv": (source, 'slot,value,synonyms\nprice,cheap,"low, cost",budget\nprice,dear\n'),
    "woz.json": (source, '{"informable": {"area": ["north", "a|b"]}, "requestable": ["phone"]}'),
    "r.yaml": (
        source,
        "version: 1\nradius: 0.2\ncorpus: {shares: [7, 2, 1]}\nfit: {method: retrofit}\n",
    ),
    "d.json": (dstdict.Dictionary.load, (RELEASED / "dictionary-1.json").read_text()),
    "dialogues.jsonl": (
        lambda path: [*json_lines.read(path.read_text(), path)],
        '{"split": "dev", "turns": [{"user": [{"text": "a", "probability": 0.5}], '
        '"goal": {"s": "v"}}]}',
    ),
    "dialogues.json": (
        lambda path: read_corpus(CorpusSettings(train=path), ONTOLOGY, ["train"]),
        '[{"id": 1, "turns": [{"system": "hi", "user": "a", "goal": {"s": "v"}}]}]',
    ),
    "services.json": (
        source,
        '[{"service_name": "a", "slots": [{"name": "s", "is_categorical": false, '
        '"possible_values": ["v"]}]}]',
    ),
    "dialogues_001.json": (
        lambda path: read_corpus(CorpusSettings(train=path), OPEN_ONTOLOGY, ["train"]),
        '[{"dialogue_id": "1", "turns": [{"speaker": "SYSTEM", "utterance": "b", "frames": '
        '[{"service": "a", "actions": [{"act": "OFFER", "slot": "s", "values": ["v"]}]}]}, '
        '{"speaker": "USER", "utterance": "c", "frames": '
        '[{"service": "a", "state": {"slot_values": {"s": ["v"]}}}]}]}]',
    ),
    "log.csv": (read_log, 'role,Text,slot\nuser,"a, b",s\nbot,c,\n'),
    "log.jsonl": (
        read_log,
        '{"text": "a", "slot": "s"}\n{"events": [{"event": "action", "name": "utter_ask_s"}]}\n'
        '{"turns": [{"system": [{"act": "request", "slot": "s"}], "user": [{"text": "b"}]}]}\n',
    ),
    "log.yml": (read_log, "nlu:\n- intent: i\n  examples: |\n    - a [b](c)\n"),
    "v.txt": (read_vectors, "a 1 0.5\n. . -1 2e-1\n"),
    "v.vec": (read_vectors, "2 2\n/c/en/a 1 0.5 \nb -1 2 \n"),
    "v.bin": (read_vectors, "2 1\na abcd\nb efgh\n"),
    "pairs.txt": (read_pairs, 'a b\n"c d",e\n'),
    "ppdb": (read_ppdb, "[JJ] ||| a ||| b ||| F=1 ||| 0-0 ||| Equivalence\n"),
    "scores.txt": (read_benchmark, "w1\tw2\tscore\na\tb\t1.5\nc\td\t2\n"),
    "triples.txt": (read_triples, "term1,term2,attribute\nfrog,snail,legs,1\na,b,c\n"),
    "edges.tsv": (lambda path: read_conceptnet([path]), "/r/HasA\t/c/en/frog/n\t/c/en/leg\tt\n"),
    "counts.txt": (lambda path: read_counts([path], TERMS), "frog 1\nfrog leg\t1990\t3\t1\n"),
    "leads.txt": (
        lambda path: read_leads([path], TERMS),
        '<doc id="1" title="Leg">\nA leg.\n</doc>\n{"title": "Frog", "text": "It has legs."}\n',
    ),
}
EDITS = st.lists(
    st.tuples(st.integers(0, 10**6), st.integers(0, 2), st.sampled_from(ODD)), max_size=3
)
FUZZING = settings(
    max_examples=int(os.environ.get("FUZZ", 40)), suppress_health_check=list(HealthCheck)
)


def edited(text, edits):
    """Each edit puts something odd in the place of up to two tokens."""
    parts = re.findall(r'"[^"\n]*"|\w+|\s+|.', text)
    for place, length, odd in edits:
        start = place % len(parts or " ")
        parts[start : start + length] = [odd]
    return "".join(parts)


@pytest.mark.parametrize("name", READERS)
@FUZZING
@given(edits=EDITS)
def test_a_damaged_file_is_read_or_refused(name, write, monkeypatch, edits):
    monkeypatch.setenv("DSTDICT_CACHE", "cache")
    read, text = READERS[name]
    with suppress(dstdict.DstdictError) if edits else nullcontext():
        read(write(name, edited(text, edits)))


@pytest.mark.parametrize("shape", SAMPLES)
@FUZZING
@given(edits=EDITS, chosen=st.integers(0, 100))
def test_a_damaged_bot_is_read_or_refused(shape, sample, write, edits, chosen):
    bot, files = sample(shape), SAMPLES[shape][2]
    name = [*files][chosen % len(files)]
    write(f"{shape}/{name}", edited(files[name], edits))
    with suppress(dstdict.DstdictError):
        dstdict.check(bot)
        dstdict.import_lists(bot)


@pytest.mark.parametrize("name", SCHEMAS)
@FUZZING
@given(edits=EDITS)
def test_a_damaged_schema_is_read_and_merged_into_or_refused(name, write, listed, edits):
    path = write(name, edited(SCHEMAS[name], edits))
    dictionary = listed({"price": {"cheap": ["budget"]}, "size": {"large": ["big"]}})
    with suppress(dstdict.DstdictError) if edits else nullcontext():
        dstdict.check(path, format="json-schema")
        before = dstdict.import_lists(path).ontology
        dstdict.export(dictionary, None, path, into=path)
        assert dstdict.import_lists(path).ontology == before


BOMB = "a0: &a0 [x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)
)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("o.yaml", "", "is empty"),
        ("o.yaml", "[" * 100_000, "nest"),
        ("o.json", "[" * 100_000, "nested too deeply"),
        ("o.yaml", BOMB, "aliases expand past the limit"),
        ("o.yaml", f"slots: {{a: [{'x' * 1_001}]}}", "over 1,000 characters"),
    ],
    ids=["empty", "yaml nesting", "json nesting", "aliases", "phrase"],
)
def test_input_past_a_limit_is_refused_in_little_memory(cli, write, name, content, message):
    path = write(name, content)
    cli("build", path, status=2)  # the imports are not counted
    tracemalloc.start()
    result = cli("build", path, status=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert message in result.stderr and peak < 30e6


def test_a_slot_past_the_limit_is_refused():
    with pytest.raises(ValueError, match="over 100,000 values"):
        dstdict.Ontology.model_validate({"slots": {"a": [*map(str, range(100_001))]}})


@pytest.mark.parametrize("setting", ["utterances: bad.txt", "constraints: {synonyms: bad.txt}"])
def test_a_bad_file_is_refused_before_the_model_loads(cli, write, monkeypatch, setting):
    monkeypatch.setenv("DSTDICT_CACHE", "cache")
    monkeypatch.delattr(Encoder, "_runtime")
    write("bad.txt", "a\0b")
    write("o.yaml", "slots: {a: [cheap]}")
    recipe = write("r.yaml", f"ontology: o.yaml\n{setting}")
    assert "bad.txt: is not text" in cli("build", recipe, status=2).stderr
