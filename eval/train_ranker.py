"""Train a ranker's weights on the gold lists.

python eval/train_ranker.py encoder | multilingual | file --vectors glove.paper.txt
"""

import argparse
import json
import warnings
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from common import ROOT
from gold import GoldSlot, comparable, gold_slots
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from dstdict.building.gathering import SOURCES, Judged, gather
from dstdict.building.meanings import Meanings
from dstdict.building.proposing import contexts
from dstdict.building.ranker import table
from dstdict.building.settings import BuildSettings
from dstdict.building.slot_context import SlotContext
from dstdict.building.space import open_embedder
from dstdict.building.topics import Target, topics_of
from dstdict.vectors.naming import MULTILINGUAL_ENCODER

NETWORKS, HIDDEN, PENALTY, EPOCHS = 4, 24, 2.5, 25


@dataclass(frozen=True)
class Gathered:
    gold: GoldSlot
    slot: SlotContext
    found: list[tuple[Target, list[Judged]]]


def gather_gold(
    profile: str = "encoder",
    vectors: str | None = None,
    sources: Collection[str] = SOURCES,
    with_lists: bool = False,
    **changes: object,
) -> list[Gathered]:
    """The multilingual ranker learns on English too, with every English resource withheld."""
    is_multilingual = profile == "multilingual"
    settings = BuildSettings(
        vectors=MULTILINGUAL_ENCODER if is_multilingual else vectors, **changes
    )
    if is_multilingual:
        settings = settings.model_copy(
            update={"constraints": type(settings.constraints)(wordnet=())}
        )
    meanings = Meanings(open_embedder(settings, "en"), settings, "en")
    gathered = []
    for gold in gold_slots():
        lists = {"candidates": {gold.name: gold.model_written}} if with_lists else {}
        (slot,) = contexts(topics_of(gold.ontology), meanings, lists, settings)
        if is_multilingual:
            slot = replace(slot, wordnet=None, is_english=False)
        is_ranked = slot.topic.kind != "names"
        gathered.append(Gathered(gold, slot, [*gather(slot, sources)] if is_ranked else []))
    return gathered


def train(slots: Sequence[Gathered]) -> dict[str, Any]:
    """Several small networks, side by side in one: it gives the mean of their log odds."""
    clues, labels, weights = [], [], []
    for one in slots:
        listed = {value: gold for value, gold in one.gold.synonyms.items() if gold}
        for target, judged in one.found:
            for candidate in (j.candidate for j in judged if not j.bar and target.value in listed):
                clues.append(candidate.clues)
                labels.append(comparable(candidate.phrase) in listed[target.value])
                # As in the measure, neither a large slot nor a long list counts for much more.
                worth = (4 / min(10, len(listed[target.value]))) ** 0.7 if labels[-1] else 1
                weights.append(worth / len(listed) ** 0.5)
    features = sorted({name for own in clues for name in own})
    scaler = StandardScaler().fit(inputs := table(clues, features))
    scaler.scale_ = np.maximum(scaler.scale_, 0.2)  # a rare clue is not blown up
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
        "hidden": dict(zip(features, hidden.round(4).tolist(), strict=True)),
        "hidden_bias": bias.round(4).tolist(),
        "output": output.round(4).tolist(),
        "output_bias": round(float(np.mean([n.intercepts_[1] for n in networks])), 4),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile", choices=["encoder", "multilingual", "file"])
    parser.add_argument("--vectors")
    arguments = parser.parse_args()
    weights = train(gather_gold(arguments.profile, arguments.vectors))
    path = ROOT / "dstdict" / "building" / "rankers" / f"{arguments.profile}.json"
    path.write_text(json.dumps(weights).replace('], "', '],\n "') + "\n")


if __name__ == "__main__":
    main()
