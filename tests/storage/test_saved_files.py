"""A file as people save or type it gives the clean file's result, or a message with the cause."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dstdict
from dstdict.api.source import read_source
from dstdict.attributes.triples import read_triples
from dstdict.lexicon.pair_files import read_pairs, read_words
from dstdict.logs.reading import read_log
from dstdict.storage.decoding import decode
from dstdict.tracking.corpus import read_corpus
from dstdict.tracking.settings import CorpusSettings
from dstdict.vectors.similarity import read_benchmark

ONTOLOGY = dstdict.Ontology.model_validate({"slots": {"venue": ["café"]}})
DIALOGUE = {"turns": [{"user": "a café", "goal": {"venue": "café"}}]}
FRAME = {"service": "a", "state": {"slot_values": {"venue": ["café"]}}}
TURN = {"speaker": "USER", "utterance": "a café", "frames": [FRAME]}
LISTS = {"venue": {"café": ["coffee shop"]}}


def lists(path):
    return dstdict.import_lists(path).accepted()


def dialogues(path):
    (found,) = read_corpus(CorpusSettings(train=path), ONTOLOGY, ["train"])["train"]
    return found.turns[0].text, found.labels[0].goal


def triples(path):
    return [(*row.triple, row.label) for row in read_triples(path)]


# Each is the reader, the clean text and its result.
TEXTS = {
    "o.yaml": (lists, "slots:\n  venue:\n    values:\n      café: [coffee shop]\n", LISTS),
    "o.json": (lists, json.dumps(LISTS, ensure_ascii=False, separators=",:") + "\n", LISTS),
    "nlu.yml": (
        lists,
        "nlu:\n- synonym: café\n  examples: |\n    - coffee shop\n",
        {"nlu": LISTS["venue"]},
    ),
    "words.txt": (read_words, "café\ncoffee shop\n", ["café", "coffee shop"]),
    "log.txt": (read_log, "a café\na café\n", {("a café", ""): 2}),
    "d.jsonl": (
        dialogues,
        json.dumps(DIALOGUE, ensure_ascii=False, separators=",:") + "\n",
        ("a café", {"venue": ("café",)}),
    ),
    "dialogues_001.json": (
        dialogues,
        json.dumps([{"dialogue_id": "1", "turns": [TURN]}], ensure_ascii=False, separators=",:"),
        ("a café", {"a.venue": ("café",)}),
    ),
}
TABLES = {
    "o.csv": (lists, "slot,value,synonyms\nvenue,café,coffee shop\n", LISTS),
    "pairs.csv": (read_pairs, "word1,word2\ncafé,coffee shop\n", [("café", "coffee shop")]),
    "scores.csv": (
        read_benchmark,
        "word1,word2,score\ncafé,coffee shop,9.5\n",
        [("café", "coffee shop", 9.5)],
    ),
    "triples.csv": (
        triples,
        "term1,term2,attribute,label\ncafé,pub,coffee cup,1\n",
        [("café", "pub", "coffee cup", True)],
    ),
}
SAVED = {
    "clean": str,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
}
TYPED = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", " , "),
    "capitals": lambda text: text.upper().split("\n")[0] + text[text.index("\n") :],
    "title": lambda text: "My list for Monday,\n,\n" + text,
    "Excel's note": lambda text: "sep=,\n" + text,
    "trailing cells": lambda text: text.replace("\n", ",,\n") + ",,\n",
    "reversed": lambda text: "\n".join(",".join(r.split(",")[::-1]) for r in text.split("\n")),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", TEXTS | TABLES)
def test_however_it_is_saved(write, name, way):
    read, text, result = (TEXTS | TABLES)[name]
    assert read(write(name, SAVED[way](text))) == result


@pytest.mark.parametrize("way", TYPED)
@pytest.mark.parametrize("name", TABLES)
def test_however_a_table_is_laid_out(write, name, way):
    read, text, result = TABLES[name]
    assert read(write(name, TYPED[way](text))) == result


@given(
    st.lists(st.sampled_from(["€5", "café", "Дане", "炽", "µ", "👩‍🎨", "charset: cp1252", "\n"]))
)
def test_valid_utf_8_is_never_taken_for_another_encoding(parts):
    assert decode((text := " ".join(parts)).encode(), "f") == text


def test_keywords_may_have_capitals(write):
    write("o.yaml", "slots: {venue: {kind: Names, values: [Zinc]}}")
    text = "ontology: o.yaml\nmethod: RADIUS\nconstraints: {wordnet: [Antonyms]}"
    found = read_source(write("r.yaml", text), None, {})
    assert (found.recipe.method, found.recipe.constraints.wordnet) == ("radius", ("antonyms",))
    assert found.ontology.slots["venue"].kind == "names"


@pytest.mark.parametrize(
    ("name", "text"),
    [(n, json.dumps([DIALOGUE], indent=1)) for n in ("d.json", "d.jsonl")]
    + [("d.json", json.dumps(DIALOGUE))],
)
def test_dialogues_may_stand_in_a_list_whatever_the_file_is_called(write, name, text):
    assert dialogues(write(name, text)) == TEXTS["d.jsonl"][2]


@pytest.mark.parametrize(
    "line", ["low, cheap\t", "\tlow, cheap", "low,cheap\t", "low cheap\t", '"low" , "cheap"']
)
def test_stray_spaces_and_tabs_change_no_pair(write, line):
    assert read_pairs(write("p.txt", f"{line}\nbig large")) == [("low", "cheap"), ("big", "large")]


def test_what_only_looks_like_a_header_is_not_taken_for_one(write):
    assert len(read_pairs(write("p.txt", "a b\nc d\nterm synonym\ne f"))) == 4
    typed = write("s.csv", "word1,word2,similarity_type,mean\na,b,syn,3")
    assert read_benchmark(typed) == [("a", "b", 3)]


def test_lists_of_words_take_comments_titles_and_exponents(write):
    pairs = write("p.txt", "# my pairs\nfast slow  # speed\nc# #tag\n")
    assert read_pairs(pairs) == [("fast", "slow"), ("c#", "#tag")]
    assert read_benchmark(write("s.txt", "Rated in May\na b 9.5E+00\n")) == [("a", "b", 9.5)]
    assert triples(write("t.csv", "Mine\nfrog,snail,legs\n")) == [("frog", "snail", "legs", None)]


@pytest.mark.parametrize(
    ("read", "name", "content", "message"),
    [
        (lists, "o.yaml", "slots:\n\ta: [b]", "line 2.*this line has a tab"),
        (lists, "o.yaml", "```yaml\nslots: {a: [b]}\n```", "Remove the code fence"),
        (lists, "o.json", '// mine\n{"a": ["b"]}', "Remove the comment"),
        (lists, "o.json", '{"a": ["b",\n]}', "Remove the comma|trailing comma"),
        (lists, "o.json", '{\n\xa0"a": ["b"]}', "line 2.*no-break space"),
        (read_pairs, "p.csv", 'a,"b\nc d",\n', "line 1.*Check the quotes"),
        (read_benchmark, "s.csv", "word1,word2,score\na,b,n/a\nc,d,1\n", "line 2: no score"),
        (read_benchmark, "s.csv", "a,b,1,5\nc,d,,5\n", "line 2: no score"),
        (read_benchmark, "s.csv", "a,b,1\nTotal,,1\n", "line 2.*no word"),
        (dialogues, "d.csv", "id,turn,text\n", "is not JSON.*A dialogue is"),
        (dialogues, "d.json", '[{"turns": [{"speaker": "user"}]}]', "dialogue 1.*A dialogue is"),
        (dstdict.load_vectors, "v.txt", "a 1 0\rb 0 1\r", "CR line ends"),
        (dstdict.load_vectors, "v.txt", "a 1 0\n".encode("utf-16"), "UTF-16"),
    ],
)
def test_the_message_names_the_cause(write, read, name, content, message):
    with pytest.raises(dstdict.DstdictError, match=message):
        read(write(name, content))


def test_garbled_words_of_a_vector_file_are_pointed_out(write, caplog):
    dstdict.load_vectors(write("v.txt", "café 1 0\npub 0 1\n".encode("cp1252")))
    assert "not UTF-8: caf" in caplog.text
