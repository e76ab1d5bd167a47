"""Fitting a recipe's classifier, and scoring it on triples that it was not fitted on."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.classifier import Classifier, decide, fit_classifiers
from dstdict.attributes.measuring import Measured, Measurer
from dstdict.attributes.scoring import Labels, Score, labels_of, score
from dstdict.attributes.settings import ClassifierSettings
from dstdict.attributes.triples import Row

_FOLDS = 5
_TRAIN = -1


@dataclass(frozen=True)
class Examples:
    """Train's triples, and validation's in folds. Like the task's splits, no two folds share
    an attribute."""

    measured: Measured
    labels: Labels
    folds: NDArray[np.int64]

    @classmethod
    def of(cls, knowledge: Measurer, train: Sequence[Row], validation: Sequence[Row]) -> Self:
        rows = knowledge.rows([row.triple for row in (*train, *validation)])
        attributes = (knowledge.terms.roots[row] for row in rows[len(train) :, 2])
        folds = [_TRAIN] * len(train) + [zlib.crc32(a.encode()) % _FOLDS for a in attributes]
        return cls(knowledge.measure(rows), labels_of([*train, *validation]), np.array(folds))

    def fit(
        self, names: Sequence[str], settings: ClassifierSettings, without: int | None = None
    ) -> list[Classifier]:
        importance = np.where(self.folds == _TRAIN, 1.0, settings.validation_weight)
        importance[self.folds == without] = 0
        return fit_classifiers(self.measured, self.labels, importance, names, settings)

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
