"""Training the small networks of `building/scoring`, for train_ranker.py and train_judge.py."""

import json
import warnings
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from common import ROOT
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from dstdict.building.candidates.gathering import gather
from dstdict.building.candidates.offers import Candidate
from dstdict.building.features import COLUMNS, Feature
from dstdict.building.rules.doubts import verdict_on
from dstdict.building.rules.wording import SlotWording
from dstdict.building.scoring.measures import measure
from dstdict.building.slot_context import SlotContext

MAPPED = [column for feature, column in COLUMNS.items() if feature.startswith("mapped_")]


class Examples(NamedTuple):
    table: np.ndarray
    labels: np.ndarray
    weights: np.ndarray

    def without_the_map(self) -> "Examples":
        table = self.table.copy()
        table[:, MAPPED] = 0
        return self._replace(table=table)


class Training(NamedTuple):
    networks: int
    hidden: int
    penalty: float
    epochs: int
    batch: int


def joined(parts: Sequence[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def unbarred(context: SlotContext) -> Iterator[tuple[str, list[Candidate], np.ndarray]]:
    """Yield each value's name, its candidates that no rule bars, and their rows of features."""
    wording = SlotWording(context.slot, context.resources.language, context.resources.wordnet)
    for pool in gather(context) if context.slot.kind != "names" else ():
        verdicts = [verdict_on(candidate, pool.value, wording) for candidate in pool.candidates]
        kept = [not verdict.bar for verdict in verdicts]
        table = measure(pool, verdicts, context).table[kept].astype(np.float32)
        yield pool.value.name, list(compress(pool.candidates, kept)), table


def train(examples: Examples, training: Training) -> dict[str, Any]:
    """Train several networks, and join them into one that gives their mean log odds."""
    is_used = examples.table.any(axis=0)
    names, table = list(compress(Feature, is_used)), examples.table[:, is_used]
    scaler = StandardScaler().fit(table)
    scaler.scale_ = np.maximum(scaler.scale_, 0.2)  # A rare feature is not blown up.
    table, shares = scaler.transform(table), examples.weights / examples.weights.mean()
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        networks = [
            MLPClassifier(
                training.hidden,
                alpha=training.penalty,
                batch_size=training.batch,
                learning_rate_init=0.002,
                max_iter=training.epochs,
                random_state=seed,
            ).fit(table, examples.labels, sample_weight=shares)
            for seed in range(training.networks)
        ]
    hidden = np.hstack([n.coefs_[0] for n in networks]) / scaler.scale_[:, None]
    bias = np.concatenate([n.intercepts_[0] for n in networks]) - scaler.mean_ @ hidden
    output = np.concatenate([n.coefs_[1][:, 0] for n in networks]).astype(float) / len(networks)
    return {
        "hidden": dict(zip(names, hidden.astype(float).round(4).tolist(), strict=True)),
        "hidden_bias": bias.astype(float).round(4).tolist(),
        "output": output.round(4).tolist(),
        "output_bias": round(float(np.mean([n.intercepts_[1] for n in networks])), 4),
    }


def ship(weights: dict[str, Any], network: str, profile: str) -> None:
    path = ROOT / f"dstdict/building/scoring/weights/{network}-{profile}.json"
    path.write_text(json.dumps(weights).replace('], "', '],\n "') + "\n")
