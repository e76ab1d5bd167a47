"""Train a ranker's weights on the gold lists.

python eval/train_ranker.py encoder | multilingual | file --vectors glove.paper.txt
"""

import argparse
import json
import warnings
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from common import ROOT
from gold import GoldSlot, comparable, gold_slots
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from dstdict.building.candidates.gathering import gather
from dstdict.building.pipeline import read_slot
from dstdict.building.resources import Resources, open_resources
from dstdict.building.rules.verdicts import apply_rules
from dstdict.building.rules.wording import SlotWording
from dstdict.building.scoring.measures import measure
from dstdict.building.scoring.ranker import INPUT_NAMES, Inputs, input_table
from dstdict.building.settings import BuildSettings
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.spoken_slots import spoken_slots
from dstdict.vectors.embedders import open_embedder
from dstdict.vectors.naming import MULTILINGUAL_ENCODER

NETWORKS, HIDDEN, PENALTY, EPOCHS = 4, 24, 2.5, 25


class Example(NamedTuple):
    """A candidate that no rule bars, and whether the bot's author listed it."""

    inputs: Inputs
    is_listed: bool
    weight: float


@dataclass(frozen=True)
class ReadSlot:
    """A gold slot, after the stages that do not depend on the ranker's weights."""

    gold: GoldSlot
    context: SlotContext

    @cached_property
    def examples(self) -> list[Example]:
        context, examples = self.context, []
        wording = SlotWording(context.slot, "en", context.resources.wordnet)
        listed = {value: gold for value, gold in self.gold.synonyms.items() if gold}
        for pool in gather(context) if context.slot.kind != "names" else ():
            if not (gold := listed.get(pool.value.name)):
                continue
            verdicts = apply_rules(pool, wording, context)
            measured = measure(pool, verdicts, context)
            for candidate, verdict, one in zip(pool.candidates, verdicts, measured, strict=True):
                is_listed = comparable(candidate.phrase) in gold
                # As in recall@10, neither a large slot nor a long list counts for much more.
                worth = (4 / min(10, len(gold))) ** 0.7 if is_listed else 1
                if not verdict.bar:
                    examples.append(Example(one.inputs, is_listed, worth / len(listed) ** 0.5))
        return examples


def resources_for(left_out: Collection[str] = (), **changes: object) -> Resources:
    settings = BuildSettings(**changes)
    return open_resources(open_embedder(settings, "en"), settings, "en", left_out=left_out)


def multilingual_slots() -> list[ReadSlot]:
    """The multilingual ranker learns on English too, with only what other languages have.

    It reads each slot with the phrasebook and without, since most languages have none.
    """
    slots = []
    for left_out in (["wordnet"], ["wordnet", "phrasebook"]):
        resources = resources_for(left_out, vectors=MULTILINGUAL_ENCODER)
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
    """Train several small networks, and join them into one that gives their mean log odds."""
    rows, labels, weights = zip(*(one for slot in slots for one in slot.examples), strict=True)
    inputs = input_table(rows)
    is_used = inputs.any(axis=0)
    names, inputs = list(compress(INPUT_NAMES, is_used)), inputs[:, is_used]
    scaler = StandardScaler().fit(inputs)
    scaler.scale_ = np.maximum(scaler.scale_, 0.2)  # A rare feature is not blown up.
    inputs, shares = (
        scaler.transform(inputs).astype(np.float32),
        np.array(weights) / np.mean(weights),
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        networks = [
            MLPClassifier(
                HIDDEN,
                alpha=PENALTY,
                batch_size=512,
                learning_rate_init=0.002,
                max_iter=EPOCHS,
                random_state=seed,
            ).fit(inputs, labels, sample_weight=shares)
            for seed in range(NETWORKS)
        ]
    hidden = np.hstack([n.coefs_[0] for n in networks]) / scaler.scale_[:, None]
    bias = np.concatenate([n.intercepts_[0] for n in networks]) - scaler.mean_ @ hidden
    output = np.concatenate([n.coefs_[1][:, 0] for n in networks]).astype(float) / NETWORKS
    return {
        "hidden": dict(zip(names, hidden.round(4).tolist(), strict=True)),
        "hidden_bias": bias.round(4).tolist(),
        "output": output.round(4).tolist(),
        "output_bias": round(float(np.mean([n.intercepts_[1] for n in networks])), 4),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile", choices=["encoder", "multilingual", "file"])
    parser.add_argument("--vectors")
    arguments = parser.parse_args()
    if arguments.profile == "multilingual":
        weights = train(multilingual_slots())
    else:
        weights = train(read_gold(resources_for(vectors=arguments.vectors)))
    path = ROOT / f"dstdict/building/scoring/weights/{arguments.profile}.json"
    path.write_text(json.dumps(weights).replace('], "', '],\n "') + "\n")


if __name__ == "__main__":
    main()
