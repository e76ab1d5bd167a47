import logging

import numpy as np
import pytest

import dstdict
from dstdict.building.phrasebook.sections import read_sections
from dstdict.languages import folders
from dstdict.languages.answers import wording_in
from dstdict.languages.forms import forms_in
from dstdict.languages.negation import negation_in
from dstdict.languages.words import words_in
from dstdict.lexicon.spoken_slots import spoken_slots
from dstdict.lexicon.wrong_language import likelier_language

FIRST_CLASS = ["en", "de", "es", "fr", "it", "nl", "pt"]


def ontology(language, slots):
    return dstdict.Ontology.model_validate({"language": language, "slots": slots})


@pytest.fixture
def built(tmp_path):
    """Build on random vectors of the values alone, so that nothing rests on an encoder."""

    def build(language, slot, values, earlier=None):
        words = sorted({word for name in (slot, *values) for word in name.lower().split()})
        matrix = np.random.default_rng(0).normal(size=(len(words), 32))
        dstdict.save_vectors(dstdict.VectorSpace(words, matrix), path := tmp_path / "vectors.txt")
        return dstdict.build(ontology(language, {slot: values}), earlier, vectors=str(path))

    return build


@pytest.mark.parametrize("language", folders.known_languages())
def test_every_folder_reads(language):
    records = [read(language) for read in (words_in, negation_in, forms_in, wording_in)]
    assert any(
        isinstance(part, frozenset | tuple) and part for r in records for part in vars(r).values()
    )


@pytest.mark.parametrize("language", FIRST_CLASS)
def test_a_first_class_language_has_every_part(language):
    assert sum(len(section.rows) for section in read_sections(language)) >= 1_000
    assert all(
        "Model-written" in f.read_text("utf-8")[:300] for f in folders.phrasebook_files(language)
    )
    assert words_in(language).function_words and negation_in(language).cues
    assert forms_in(language).no_preference and wording_in(language).indifference


def test_a_new_language_needs_only_a_folder(tmp_path, monkeypatch, write, listed):
    write("qq/words.toml", 'suffixes = "ssa"')
    write("qq/negation.toml", 'cues = "ei"')
    monkeypatch.setattr(folders, "_ROOT", tmp_path)
    matcher = dstdict.Matcher(listed({"paikka": {"talo": []}}, language="qq"))
    assert matcher.find("ei talossa") == [("paikka", "talo", 3, 7, True)]


@pytest.mark.parametrize(
    ("language", "slot", "values", "wanted", "unwanted"),
    [
        ("de", "Preis", ["günstig", "teuer"], ["günstiges", "guenstig"], ["teure"]),
        ("de", "Stärke", ["mäßig"], ["mäßige", "mäßigen"], ["mässige"]),
        ("de", "Zahlungsart", ["Kreditkarte"], ["kreditkartenzahlung"], []),
        ("de", "Konto", ["Girokonto"], ["giro-konto"], ["konto"]),
        ("de", "Land", ["die Schweiz"], ["schweiz", "der schweiz"], []),
        ("de", "Kost", ["vegatarisch"], ["vegetarisch", "vegetarisches"], []),
        ("fr", "porte", ["ouvert", "fermé"], ["ouvertes"], ["fermées"]),
        ("fr", "lieu", ["l'hôpital"], ["hôpital", "l'hopital"], []),
        ("fr", "ville", ["Le Havre"], ["au havre"], ["havre"]),
        ("fr", "goût", ["sucré"], ["sucrée"], ["sucre"]),
        ("fr", "heure", ["17:30"], ["17h30"], []),
        ("es", "pago", ["tarjeta de crédito"], ["tarjetas de crédito", "tarjeta de credito"], []),
        ("es", "tarjeta", ["credito"], ["crédito"], []),
        ("es", "lugar", ["puerto"], ["puertos"], ["puerta"]),
        ("es", "familiar", ["hijo", "hija"], ["hijos"], ["hijas"]),
    ],
)
def test_word_forms(built, language, slot, values, wanted, unwanted):
    accepted = {p.lower() for p in built(language, slot, values).accepted()[slot][values[0]]}
    assert set(wanted) <= accepted
    assert accepted.isdisjoint(unwanted)


def test_a_dotted_name_gets_no_neighbours():
    (slot,) = spoken_slots(ontology("en", {"platform": [".NET", "java", "茶"]}))
    assert [value.is_code for value in slot.values] == [True, False, False]


def test_decisions_on_phrases_that_now_fold_alike_all_hold(built, listed, decisions):
    statuses = {"Große": "rejected", "grosse": "accepted", "ＸＬ": "accepted", "großes": "rejected"}
    entries = [{"phrase": phrase, "status": status} for phrase, status in statuses.items()]
    listed({}, slots={"Format": {"groß": entries}}, language="de").save("d.json")
    dictionary = built("de", "Format", ["groß"], "d.json")
    assert decisions() == {("groß", phrase): status for phrase, status in statuses.items()}
    assert dstdict.Matcher(dictionary).find("ein grosses") == []


@pytest.mark.parametrize(
    ("language", "values", "expected"),
    [
        ("en", ["günstig", "teuer", "vegetarisch", "Frühstück"], "de"),
        (
            "en",
            ["klein", "mittel", "Kreditkarte", "Lastschrift", "Eilversand", "Eilpost"],
            "de",
        ),
        ("de", ["cheap", "expensive", "breakfast", "small", "large"], "en"),
        ("pt", ["pequeño", "desayuno", "cerveza", "habitación"], "es"),
        ("en", ["北京", "上海", "便宜"], "zh"),
        ("de", ["günstig", "teuer", "online", "Laptop"], None),
        ("en", ["pizza", "pasta", "risotto", "tiramisu", "salad"], None),
        ("en", ["CZK", "PLN", "HUF", "EUR", "USD", "CHF", "NOK"], None),
        ("en", ["xq1", "zzkw", "qqpd", "vvbn"], None),
        ("th", ["cheap", "expensive", "small"], None),
    ],
)
def test_the_language_that_values_are_plainly_in(language, values, expected):
    assert likelier_language(spoken_slots(ontology(language, {"s": values})), language) == expected


def test_a_build_in_the_wrong_language_names_the_setting(built, caplog):
    with caplog.at_level(logging.WARNING, "dstdict"):
        built("fr", "preis", ["günstig", "teuer", "kostenlos"])
    assert "`language: de`" in caplog.text
