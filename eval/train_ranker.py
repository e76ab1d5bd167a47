"""Train the ranker's three sets of weights on the gold lists.

python eval/train_ranker.py GLOVE
"""

import argparse
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import networks
import numpy as np
from gold import GoldSlot, comparable, gold_slots
from networks import Examples, Training, joined, ship, unbarred

from dstdict.building.features import COLUMNS
from dstdict.building.pipeline import read_slot
from dstdict.building.resources import Resources, open_resources
from dstdict.building.settings import BuildSettings, with_defaults
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.spoken_slots import spoken_slots
from dstdict.vectors.embedders import open_embedder
from dstdict.vectors.naming import MULTILINGUAL_ENCODER

TRAINING = Training(networks=4, hidden=24, penalty=2.5, epochs=25, batch=512)


@dataclass(frozen=True)
class ReadSlot:
    """A gold slot, after the stages that do not depend on the networks' weights."""

    gold: GoldSlot
    context: SlotContext

    @cached_property
    def examples(self) -> Examples:
        """Label each candidate by whether the bot's author listed it."""
        parts = [Examples(np.empty((0, len(COLUMNS)), np.float32), np.empty(0, bool), np.empty(0))]
        listed = {value: gold for value, gold in self.gold.synonyms.items() if gold}
        for value, candidates, table in unbarred(self.context):
            if gold := listed.get(value):
                labels = np.array([comparable(c.phrase) in gold for c in candidates], bool)
                # As in recall@10, neither a large slot nor a long list counts for much more.
                worth = np.where(labels, (4 / min(10, len(gold))) ** 0.7, 1)
                parts.append(Examples(table, labels, worth / len(listed) ** 0.5))
        return joined(parts)


def resources_for(
    left_out: Collection[str] = (), language: str = "en", **changes: object
) -> Resources:
    settings = with_defaults(BuildSettings(**changes), language)
    return open_resources(open_embedder(settings, language), settings, language, left_out=left_out)


def multilingual_slots() -> list[ReadSlot]:
    """The multilingual ranker learns on English too, with only what other languages have.

    It reads each slot with the phrasebook and without, since most languages have none.
    """
    slots = []
    for left_out in (["wordnet"], ["wordnet", "phrasebook"]):
        resources = resources_for(left_out, vectors=MULTILINGUAL_ENCODER)
        resources.vectors.profile = "multilingual"
        slots += read_gold(replace(resources, is_english=False))
    return slots


def read_gold(resources: Resources, with_lists: bool = False) -> list[ReadSlot]:
    """`with_lists` brings a large model's lists for each slot, as `--candidates` would."""
    slots = []
    for gold in gold_slots():
        (slot,) = spoken_slots(gold.ontology)
        lists = {"candidates": {gold.name: gold.model_written}} if with_lists else {}
        slots.append(ReadSlot(gold, read_slot(slot, replace(resources, lists=lists))))
    return slots


def train(slots: Sequence[ReadSlot]) -> dict[str, Any]:
    return networks.train(joined([slot.examples for slot in slots]), TRAINING)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glove", help="A vector file, from which the third set learns too.")
    glove, found = parser.parse_args().glove, []
    for profile, slots in (
        ("english", read_gold(resources_for())),
        ("multilingual", multilingual_slots()),
    ):
        ship(train(slots), "ranker", profile)
        found += [slot.examples.without_the_map() for slot in slots[:: 1 + (profile != "english")]]
    found += [slot.examples for slot in read_gold(resources_for(vectors=glove))]
    ship(networks.train(joined(found), TRAINING), "ranker", "other")
