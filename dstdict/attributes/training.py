"""Fitting a recipe's classifier, and scoring it on triples that it was not fitted on."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.classifier import Classifier, decide, fit_classifiers
from dstdict.attributes.implied import pair_yeses
from dstdict.attributes.measuring import Measured, Measurer
from dstdict.attributes.scoring import Labels, Score, labels_of, score
from dstdict.attributes.settings import ClassifierSettings
from dstdict.attributes.triples import Row
from dstdict.vectors.space import Rows

_FOLDS = 5
_TRAIN = -1
_NEITHER = 1 / 3  # of `implied_weight`, chosen on validation; train has many such noes already.


@dataclass(frozen=True)
class Examples:
    """Train's triples, and validation's in folds. Like the task's splits, no two folds share
    an attribute. `paired` has the places of the yeses of train that imply noes together."""

    measured: Measured
    labels: Labels
    folds: NDArray[np.int64]
    paired: Rows

    @classmethod
    def of(cls, knowledge: Measurer, train: Sequence[Row], validation: Sequence[Row]) -> Self:
        rows = knowledge.rows([row.triple for row in (*train, *validation)])
        attributes = (knowledge.terms.roots[row] for row in rows[len(train) :, 2])
        folds = [_TRAIN] * len(train) + [zlib.crc32(a.encode()) % _FOLDS for a in attributes]
        measured, labels = knowledge.measure(rows), labels_of([*train, *validation])
        yeses = np.flatnonzero((labels & measured.known)[: len(train)])
        return cls(measured, labels, np.array(folds), pair_yeses(rows, yeses, knowledge.vectors))

    def fit(
        self, names: Sequence[str], settings: ClassifierSettings, without: int | None = None
    ) -> list[Classifier]:
        importance = np.where(self.folds == _TRAIN, 1.0, settings.validation_weight)
        importance[self.folds == without] = 0
        measured, labels = self.measured, self.labels
        if settings.implied_weight:
            # For each pair of yeses: their first terms side by side, and then their second terms.
            noes = np.concatenate([measured.measures[self.paired, side] for side in (0, 1)])
            known = np.append(measured.known, np.ones(len(noes), bool))
            measured = Measured(measured.names, np.concatenate([measured.measures, noes]), known)
            labels = np.append(labels, np.zeros(len(noes), bool))
            weights = settings.implied_weight * np.repeat([1, _NEITHER], len(self.paired))
            importance = np.append(importance, weights)
        return fit_classifiers(measured, labels, importance, names, settings)

    def fit_and_score(
        self, names: Sequence[str], settings: ClassifierSettings
    ) -> tuple[list[Classifier], dict[str, Score]]:
        """If validation's triples are learned from, its score is cross-validated."""
        classifiers = self.fit(names, settings)
        answers = decide(classifiers, self.measured) > 0
        for fold in range(_FOLDS if settings.validation_weight else 0):
            held_out = self.folds == fold
            answers[held_out] = decide(self.fit(names, settings, fold), self.measured[held_out]) > 0
        splits = {"train": self.folds == _TRAIN, "validation": self.folds != _TRAIN}
        scores = {n: score(self.labels[s], answers[s]) for n, s in splits.items() if s.any()}
        return classifiers, scores
