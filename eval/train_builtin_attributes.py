"""Fit the weights of the `builtin` attribute model. With --test, score the shipped ones instead.

A validation triple's attribute always fits its first term, but a user may ask about any word. So we
also make mismatched triples, by shuffling validation's attributes, and fit a veto against them. Of
the settings whose validation score is within one standard error of the best, we take those that
say yes to the fewest mismatched triples. Both figures are cross-validated.
"""

import sys
from dataclasses import dataclass
from itertools import product

import numpy as np
from common import data_folder, print_table

import dstdict
from dstdict.attributes.builtin.measurer import ADJECTIVE, WordNetMeasurer
from dstdict.attributes.builtin.weights import WEIGHTS_FILE, Weights
from dstdict.attributes.classifier import Classifier, fit_classifiers, vetoed
from dstdict.attributes.measuring import Measured
from dstdict.attributes.scoring import Score, score
from dstdict.attributes.settings import ClassifierSettings
from dstdict.attributes.training import Examples
from dstdict.attributes.triples import Row, read_labelled
from dstdict.vectors.naming import ENGLISH_ENCODER

VALIDATION_WEIGHTS = (40, 80, 160, 320)
LENIENCIES = (9, 0.6, 0.5, 0.4, 0.3, 0.2)  # added to the veto's score; at 9 it never speaks
CLASSIFIER = ClassifierSettings(sides=True, clip=False, cost=0.3)
VETO = ClassifierSettings(sides=True, clip=False, cost=30)
VALIDATION_YES = 5  # For the veto, validation's yeses then weigh about as much as train's.


@dataclass(frozen=True)
class Trial:
    weight: float
    leniency: float
    scores: dict[str, Score]
    mismatched_yeses: float
    among_adjectives: float


class Study:
    def __init__(self) -> None:
        semeval = data_folder() / "attributes/semeval"
        train, validation = (read_labelled([semeval / f"{n}.txt"]) for n in ("train", "validation"))
        order = np.random.default_rng(0).permutation(len(validation))
        mismatched = [
            Row(row.triple._replace(attribute=validation[other].triple.attribute), False, 0)
            for row, other in zip(validation, order, strict=True)
        ]
        self.examples = Examples.of(WordNetMeasurer.open(), train, validation + mismatched)
        sizes = [*map(len, (train, validation, mismatched))]
        self.parts = np.repeat(["train", "validation", "mismatched"], sizes)

    def classifier(self, weight: float, without: int | None = None) -> Classifier:
        importance = (self.parts == "train") + weight * (self.parts == "validation")
        return self._fit(self.examples.measured, importance, CLASSIFIER, without)

    def veto(self, without: int | None = None) -> Classifier:
        measured, yeses = self.examples.measured, self.examples.labels
        first_terms = Measured(measured.names, measured.measures * [[1], [0]], measured.known)
        importance = yeses * np.where(self.parts == "train", 1, VALIDATION_YES)
        return self._fit(first_terms, importance + (self.parts == "mismatched"), VETO, without)

    def _fit(
        self,
        measured: Measured,
        importance: np.ndarray,
        settings: ClassifierSettings,
        without: int | None,
    ) -> Classifier:
        kept = np.where(self.examples.folds == without, 0.0, importance)
        return fit_classifiers(measured, self.examples.labels, kept, measured.names, settings)[0]

    def held_out_scores(self, weight: float | None) -> np.ndarray:
        """Score each fold without learning from it. With no `weight`, score with the veto."""
        folds, scores = self.examples.folds, np.zeros(len(self.parts))
        for fold in np.unique(folds).tolist():
            without = fold if fold >= 0 else None
            fitted = self.veto(without) if weight is None else self.classifier(weight, without)
            scores[folds == fold] = fitted.scores(self.examples.measured[folds == fold])
        return scores

    def trials(self) -> list[Trial]:
        vetoes, labels = self.held_out_scores(None), self.examples.labels
        scores = {weight: self.held_out_scores(weight) for weight in VALIDATION_WEIGHTS}
        is_mismatched = self.parts == "mismatched"
        is_adjective = self.examples.measured.of([ADJECTIVE])[:, 0, 0] > 0.5
        splits = {name: self.parts == name for name in ("train", "validation")}
        trials = []
        for weight, leniency in product(VALIDATION_WEIGHTS, LENIENCIES):
            answers = vetoed(scores[weight], vetoes + leniency) > 0
            by_split = {name: score(labels[rows], answers[rows]) for name, rows in splits.items()}
            yeses = answers[is_mismatched].mean(), answers[is_mismatched & is_adjective].mean()
            trials.append(Trial(weight, leniency, by_split, *yeses))
        return trials


def train() -> None:
    study = Study()
    trials = study.trials()
    print_table(
        ["Weight", "Leniency", "Train", "Validation", "Mismatched yeses", "Among adjectives"],
        (
            [t.weight, t.leniency, *t.scores.values()]
            + [f"{share:.2f}" for share in (t.mismatched_yeses, t.among_adjectives)]
            for t in trials
        ),
    )
    best = max((trial.scores["validation"] for trial in trials), key=lambda s: s.macro_f1)
    floor = best.macro_f1 - best.standard_error
    close = [trial for trial in trials if trial.scores["validation"].macro_f1 >= floor]
    chosen, veto = min(close, key=lambda trial: trial.mismatched_yeses), study.veto()
    weights = Weights(
        settings={
            "vectors": ENGLISH_ENCODER,
            "validation_weight": chosen.weight,
            "leniency": chosen.leniency,
        },
        classifier=study.classifier(chosen.weight),
        veto=veto.model_copy(update={"intercept": veto.intercept + chosen.leniency}),
        scores=chosen.scores,
    )
    WEIGHTS_FILE.write_text(weights.model_dump_json(indent=1) + "\n")
    print(f"Wrote {WEIGHTS_FILE.name}: weight {chosen.weight}, leniency {chosen.leniency}.")


if __name__ == "__main__":
    if "--test" in sys.argv:
        truth = data_folder() / "attributes/semeval/test_truth.txt"
        print("Test:", dstdict.score_attributes("builtin", truth))
    else:
        train()
