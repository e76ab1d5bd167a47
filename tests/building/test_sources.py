"""The table of candidate sources: it is whole, and a source that is left out has no effect."""

import pkgutil
import sys
from types import SimpleNamespace

import pytest

import dstdict
from dstdict.building import resources as resources_module
from dstdict.building.candidates import sources, table
from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import UndeclaredSourceError
from dstdict.building.candidates.table import SOURCES, CandidateSource
from dstdict.building.features import Feature
from dstdict.building.phrasebook.sections import read_sections
from dstdict.building.pipeline import propose_by_rank
from dstdict.building.resources import open_resources
from dstdict.building.scoring.networks import shipped_networks
from dstdict.building.settings import BuildSettings
from dstdict.lexicon.spoken_slots import spoken_slots
from dstdict.model.reasons import Code
from dstdict.vectors.embedders import open_embedder

SLOTS = {
    "price": ["cheap", "moderate", "expensive"],
    "leave": ["sick leave", "guesthouse", "café"],
    "direction": ["increase", "decrease"],
}


@pytest.fixture
def propose(toy_vectors):
    def propose(left_out=()):
        settings = BuildSettings(vectors=str(toy_vectors))
        resources = open_resources(open_embedder(settings, "en"), settings, "en", left_out=left_out)
        slots = spoken_slots(dstdict.Ontology.model_validate({"slots": SLOTS}))
        networks = shipped_networks("other")
        return {slot.name: propose_by_rank(slot, resources, networks, 10).entries for slot in slots}

    return propose


@pytest.fixture
def add_source(monkeypatch):
    def add(offers, **line):
        monkeypatch.setitem(sys.modules, f"{sources.__name__}.toy", SimpleNamespace(offers=offers))
        monkeypatch.setattr(table, "SOURCES", (*SOURCES, CandidateSource("toy", "", **line)))

    return add


def credited(proposed):
    entries = (e for values in proposed.values() for found in values.values() for e in found)
    return {source for entry in entries for source in entry.sources}


def test_every_file_has_a_line_and_draws_on_known_sources():
    names = [source.name for source in SOURCES]
    asked = [source.name for source in table.sources_in_use(())]
    assert sorted(asked) == sorted(module.name for module in pkgutil.iter_modules(sources.__path__))
    assert {name for source in SOURCES for name in source.draws_on} <= set(names)


@pytest.mark.parametrize(
    "name", ["phrasebook", "wordnet", "inflection", "written", "composed", "vectors"]
)
def test_no_entry_credits_a_source_that_is_left_out(propose, wordnet, name):
    assert name in credited(propose())
    assert name not in credited(propose([name]))


def test_a_phrasebook_that_is_left_out_acts_nowhere(propose, monkeypatch):
    whole, without = propose(), propose(["phrasebook"])
    monkeypatch.setattr(resources_module, "read_sections", lambda code: read_sections(code)[::2])
    assert propose() != whole
    assert propose(["phrasebook"]) == without


def test_leaving_wordnet_out_is_the_same_as_having_none(propose, wordnet, monkeypatch):
    without = propose(["wordnet"])
    assert without != propose()
    monkeypatch.setenv("DSTDICT_WORDNET", "none")
    assert propose() == without


def test_a_new_source_is_asked_and_its_written_form_is_accepted(propose, add_source):
    def offers(request):
        for value in request.values:
            if value.name == "cheap":
                yield Offer(value, "El Cheapo", {Feature.WRITTEN: 1})
                yield Offer(value, "cheaper")

    add_source(offers)
    entries = {entry.phrase: entry for entry in propose()["price"]["cheap"]}
    assert (entries["El Cheapo"].status, entries["El Cheapo"].sources) == ("accepted", ("toy",))
    assert entries["cheaper"].sources[-1] == "toy"


def test_a_source_cannot_use_what_its_line_does_not_name(propose, add_source):
    def offers(request):
        for value in request.values:
            if value.words in request.phrasebook:
                yield Offer(value, f"{value.words} please", {Feature.WRITTEN: 1})

    add_source(offers)
    with pytest.raises(UndeclaredSourceError, match="'toy' uses 'phrasebook'"):
        propose()
    add_source(offers, draws_on=("phrasebook",))
    assert "toy" in credited(propose())
    assert "toy" not in credited(propose(["phrasebook"]))


def test_a_misspelt_feature_is_an_error(propose, add_source):
    add_source(lambda request: (Offer(v, "thing", {"cosin": 1}) for v in request.values))
    with pytest.raises(KeyError, match="cosin"):
        propose()


def test_a_misspelt_source_cannot_be_left_out(propose):
    with pytest.raises(LookupError, match="phrasebok"):
        propose(["phrasebok"])


def test_rewording_the_reasons_changes_no_score_or_status(propose, wordnet, monkeypatch):
    def without_messages(proposed):
        values = (found for slot in proposed.values() for found in slot.values())
        return [e.model_copy(update={"reason": bool(e.reason)}) for found in values for e in found]

    before = propose()
    for code in Code:
        monkeypatch.setattr(code, "_value_", "reworded")
    after = propose()
    assert after != before
    assert without_messages(after) == without_messages(before)
