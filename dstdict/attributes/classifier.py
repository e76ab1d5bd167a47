"""The linear classifier of section 3, and the closed-form rule of section 5.1.

The paper's feature is the first term's measure less the second's. With `sides` each has a weight
of its own, so that "the second term has it too" can count for more than "the first has it less".
Scales are fitted once and stored: the authors' code fits them anew on each batch.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.features.base import Measures
from dstdict.attributes.features.ngrams import GENERAL, LISTED
from dstdict.attributes.measuring import Measured
from dstdict.attributes.scoring import Labels, macro_f1
from dstdict.attributes.settings import ClassifierSettings
from dstdict.errors import InputError
from dstdict.storage.schema import Schema

_THRESHOLDS_TRIED = 1_000


class Weight(Schema):
    """A measure's share of a score is Σ coefficient × (feature − centre) / scale."""

    coefficients: list[float]
    centres: list[float]
    scales: list[float]


class Classifier(Schema):
    weights: dict[str, Weight]
    intercept: float
    sides: bool = False

    def shares(self, measured: Measured) -> Measures:
        """For each triple and measure. NaN where a measure could not be taken."""
        coefficients, centres, scales = (
            np.array([getattr(weight, field) for weight in self.weights.values()]).T
            for field in Weight.model_fields
        )
        features = features_of(measured.of(list(self.weights)), self.sides)
        shares = (coefficients * (features - centres) / scales).sum(axis=1)
        return np.where(measured.known[:, None], shares, 0)

    def can_score(self, measured: Measured) -> NDArray[np.bool_]:
        return np.isfinite(measured.of(list(self.weights)).sum(axis=(1, 2)))

    def scores(self, measured: Measured) -> Measures:
        """Above zero means yes, which is never the answer for an unknown word."""
        scores = self.shares(measured).sum(axis=1) + self.intercept
        return np.where(measured.known, scores, np.minimum(scores, 0))


def features_of(measures: Measures, sides: bool) -> Measures:
    """Each is meant to speak for the answer yes, which is why a negative weight is suspect."""
    return measures * [[1], [-1]] if sides else measures[:, :1] - measures[:, 1:]


def decide(classifiers: Sequence[Classifier], measured: Measured) -> Measures:
    """Each triple's score, from the first classifier that has all the measures it needs."""
    scores = classifiers[-1].scores(measured)
    for classifier in classifiers[-2::-1]:
        scores = np.where(classifier.can_score(measured), classifier.scores(measured), scores)
    return scores


def vetoed(scores: Measures, vetoes: Measures) -> Measures:
    """Replace the score of each yes with the veto's, where that one says no."""
    return np.where((scores > 0) & (vetoes <= 0), vetoes, scores)


def fit_classifiers(
    measured: Measured,
    labels: Labels,
    importance: NDArray[np.float64],
    names: Sequence[str],
    settings: ClassifierSettings,
) -> list[Classifier]:
    """One for general counts, after one for the triples that `pair_counts` covers, if any."""
    fit = _fit_rule if settings.kind == "rule" else _fit_linear
    classifiers = []
    for unused in (GENERAL, LISTED) if LISTED in names else (LISTED,):
        used = [name for name in names if name != unused]
        measures = measured.of(used)
        usable = measured.known & (importance > 0) & ~np.isnan(measures).any(axis=(1, 2))
        if len(set(labels[usable])) < 2:
            what = "are in `pair_counts`" if LISTED in used else "have known words"
            problem = f"the {usable.sum()} training triples that {what} are not of both labels"
            raise InputError(problem, "Add triples labelled 0 and 1.")
        classifiers.append(
            fit(used, measures[usable], labels[usable], importance[usable], settings)
        )
    return classifiers


def _fit_linear(
    names: list[str],
    measures: Measures,
    labels: Labels,
    importance: NDArray[np.float64],
    settings: ClassifierSettings,
) -> Classifier:
    from sklearn.svm import LinearSVC

    features = features_of(measures, settings.sides)
    centres = features.mean(axis=0) * settings.sides  # a difference has its own zero
    scales = np.linalg.norm(features - centres, 1 if settings.scaling == "l1" else 2, axis=0)
    scales[scales < 1e-9] = 1
    if settings.balanced:
        totals = np.bincount(labels, importance)
        importance = importance * (totals.mean() / totals)[labels.astype(int)]
    scaled = ((features - centres) / scales).reshape(len(features), -1)
    machine = LinearSVC(C=settings.cost, dual=False).fit(scaled, labels, importance)
    coefficients = machine.coef_.reshape(scales.shape).clip(0 if settings.clip else -np.inf)
    columns = zip(
        names, coefficients.T.tolist(), centres.T.tolist(), scales.T.tolist(), strict=True
    )
    return Classifier(
        weights={name: Weight(coefficients=k, centres=c, scales=s) for name, k, c, s in columns},
        intercept=float(machine.intercept_[0]),
        sides=settings.sides,
    )


def _fit_rule(
    names: list[str],
    measures: Measures,
    labels: Labels,
    importance: NDArray[np.float64],
    settings: ClassifierSettings,
) -> Classifier:
    """sim(term1, attribute) − sim(term2, attribute) > the threshold with the best F1."""
    margins = features_of(measures, sides=False)[:, 0, 0]
    thresholds = np.linspace(margins.min(), margins.max(), _THRESHOLDS_TRIED)
    best = max(thresholds, key=lambda threshold: macro_f1(labels, margins > threshold, importance))
    weight = Weight(coefficients=[1], centres=[0], scales=[1])
    return Classifier(weights={names[0]: weight}, intercept=-float(best))
