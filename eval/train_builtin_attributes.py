"""Fit the weights of the `builtin` attribute model. With --test, score the shipped ones instead.

Most of train's noes are attributes that neither term has, and most of validation's are attributes
that both have. A user asks both kinds. So of the weights for the validation triples we take the
smallest whose cross-validated score is within one standard error of the best.
"""

import sys

from common import data_folder, print_table

import dstdict
from dstdict.attributes.builtin.measurer import WordNetMeasurer
from dstdict.attributes.model import BUILTIN, BUILTIN_WEIGHTS, Description
from dstdict.attributes.settings import ClassifierSettings
from dstdict.attributes.training import Examples
from dstdict.attributes.triples import read_labelled
from dstdict.vectors.naming import ENGLISH_ENCODER

VALIDATION_WEIGHTS = (0, 10, 20, 40, 80, 160, 320)


def train() -> None:
    semeval = data_folder() / "attributes/semeval"
    splits = (read_labelled([semeval / f"{name}.txt"]) for name in ("train", "validation"))
    measurer = WordNetMeasurer.open()
    examples = Examples.of(measurer, *splits)
    tried = {}
    for weight in VALIDATION_WEIGHTS:
        settings = ClassifierSettings(sides=True, clip=False, cost=3, validation_weight=weight)
        classifiers, scores = examples.fit_and_score(measurer.names, settings)
        tried[weight] = Description(
            settings={"vectors": ENGLISH_ENCODER, "classifier": settings.model_dump()},
            sources=(),
            classifiers=classifiers,
            scores=scores,
        )
    print_table(
        ["`validation_weight`", "Train", "Validation"],
        ([weight, *fitted.scores.values()] for weight, fitted in tried.items()),
    )
    scores = {weight: fitted.scores["validation"] for weight, fitted in tried.items()}
    best = max(scores.values(), key=lambda score: score.macro_f1)
    chosen = min(w for w in scores if scores[w].macro_f1 >= best.macro_f1 - best.standard_error)
    BUILTIN_WEIGHTS.write_text(tried[chosen].model_dump_json(indent=1) + "\n")
    print(f"Wrote {BUILTIN_WEIGHTS.name}, with a validation weight of {chosen}.")


if __name__ == "__main__":
    if "--test" in sys.argv:
        truth = data_folder() / "attributes/semeval/test_truth.txt"
        print("Test:", dstdict.score_attributes(BUILTIN, truth))
    else:
        train()
