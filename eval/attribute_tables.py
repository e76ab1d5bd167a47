"""The attribute paper's tables and experiments, ours beside theirs.

With --train-only or --fetched, print only the table of the recipe that has that name.
"""

import sys
from pathlib import Path

import numpy as np
from common import RECIPES, ROOT, data_folder, print_table
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import SVC

import dstdict
from dstdict.api.overrides import read_settings
from dstdict.attributes.classifier import decide, features_of
from dstdict.attributes.features.ngrams import GENERAL, LISTED
from dstdict.attributes.knowledge import Knowledge
from dstdict.attributes.materials import Materials
from dstdict.attributes.scoring import labels_of, score
from dstdict.attributes.settings import AttributeRecipe, ClassifierSettings
from dstdict.attributes.sme.runs import train_sme
from dstdict.attributes.training import Examples
from dstdict.attributes.triples import read_labelled

PAPERS_WEIGHTS = (
    13.82, 14.01, 2.13, 0, 0.56, 3.72, 0.92, 0.88, 0, 0, 3.22, 0.69, 12.46, 13.95, 28.82,
)  # fmt: skip
PAPERS_RECIPE = RECIPES / "attributes-paper.yaml"


class Study:
    """A recipe's measures, taken once, for the many classifiers that are fitted to them."""

    def __init__(self, path: Path, **settings: object) -> None:
        self.recipe = read_settings(path, AttributeRecipe, data_folder(), settings)
        self.materials = Materials(self.recipe, "cpu")
        self.knowledge = knowledge = Knowledge.gather(self.materials)
        train, validation = map(read_labelled, (self.recipe.train, self.recipe.validation))
        self.examples = Examples.of(knowledge, train, validation)

    def scores(self, *without: str, test: bool = True, **changes: object) -> list[str]:
        names = [name for name in self.knowledge.names if not name.startswith(without)]
        settings = ClassifierSettings.model_validate(self.recipe.classifier.model_dump() | changes)
        classifiers, by_split = self.examples.fit_and_score(names, settings)
        scores = [*by_split.values()]
        if test:
            rows = read_labelled(self.recipe.test)
            measured = self.knowledge.measure(self.knowledge.rows([row.triple for row in rows]))
            answers = decide(classifiers, measured) > 0
            scores.append(score(labels_of(rows), answers))
        return [*map(str, scores)]

    def validation_score_of(self, learner: RandomForestClassifier | SVC) -> str:
        examples, is_train = self.examples, self.examples.folds < 0
        names = [name for name in self.knowledge.names if name != GENERAL]
        features = np.nan_to_num(features_of(examples.measured.of(names), sides=False)[:, 0])
        features /= features[is_train].std(axis=0)
        learner.fit(features[is_train], examples.labels[is_train])
        return str(score(examples.labels[~is_train], learner.predict(features[~is_train])))


def print_results(paper: Study, best: Study) -> None:
    print_table(
        ["Model", "Train", "Validation", "Test"],
        [
            ["The paper", "0.7617 ± 0.0032", "0.7281 ± 0.0085", "0.7368 ± 0.0091"],
            ["`attributes-paper.yaml`", *paper.scores()],
            ["without SME", *paper.scores("SME")],
            ["without the pair counts", *paper.scores(LISTED)],
            ["`attributes.yaml`", *best.scores()],
            ["without SME", *best.scores("SME")],
            ["without the pair counts", *best.scores(LISTED)],
            [
                "fitted as the paper's, on train alone",
                *best.scores(**ClassifierSettings().model_dump()),
            ],
            ["The paper's closed-form rule", "", "", "0.7355 ± 0.0091"],
            ["`--rule`", *paper.scores(kind="rule")],
        ],
    )
    (rule,) = paper.examples.fit(paper.knowledge.names[:1], ClassifierSettings(kind="rule"))
    print(f"The rule's threshold: {-rule.intercept:.4f}\n")
    weights = paper.examples.fit(paper.knowledge.names, paper.recipe.classifier)[0].weights
    print_table(
        ["Feature", "Ours", "The paper's"],
        (
            [name, f"{weights[name].coefficients[0]:.2f}", f"{theirs:.2f}"]
            for name, theirs in zip(weights, PAPERS_WEIGHTS, strict=True)
        ),
    )


def print_train_only() -> None:
    study = Study(RECIPES / "attributes-train-only.yaml")
    words = study.knowledge.groups["words"].names
    print_table(
        ["Learned from train alone", "Train", "Validation", "Test"],
        [
            ["`attributes-train-only.yaml`", *study.scores()],
            ["without the pair counts", *study.scores(LISTED)],
            ["without `words`", *study.scores(*words)],
            ["without `implied_weight`", *study.scores(implied_weight=0)],
            ["fitted as the paper's", *study.scores(**ClassifierSettings().model_dump())],
        ],
    )


def print_fetched() -> None:
    """The recipe names all of ConceptNet. The data folder has an extract, which stands in."""
    edges = "attributes/conceptnet_edges.tsv.xz"
    study = Study(RECIPES / "attributes-fetched.yaml", conceptnet=edges)
    rows = [["`attributes-fetched.yaml`", *study.scores()]]
    print_table(["Model", "Train", "Validation", "Test"], rows)


def print_experiments(paper: Study) -> None:
    changes = {
        "As the paper: L2 scaling, clipped": {},
        "Not clipped": {"clip": False},
        "L1 scaling": {"scaling": "l1"},
        "L1 scaling, C = 10,000": {"scaling": "l1", "cost": 1e4},
        "Classes not balanced": {"balanced": False},
    }
    forest = RandomForestClassifier(
        300, min_samples_leaf=5, class_weight="balanced", random_state=0
    )
    others = {"Random forest": forest, "RBF SVM": SVC(class_weight="balanced")}
    rows = [[name, paper.scores(test=False, **change)[1]] for name, change in changes.items()]
    rows += [[name, paper.validation_score_of(learner)] for name, learner in others.items()]
    print_table(["Classifier", "Validation"], rows)


def print_link_prediction(paper: Study) -> None:
    report = train_sme(paper.materials).report
    print_table(
        [
            f"{report.held_out:,} held-out edges",
            "Beats a shuffled end",
            "Beats another relation",
            "Reciprocal rank",
        ],
        (
            [name, *(f"{figure:.3f}" for figure in vars(links).values())]
            for name, links in (("Untrained", report.untrained), ("Trained", report.trained))
        ),
    )
    measured = paper.knowledge.measure(paper.knowledge.rows([("frog", "snail", "legs")]))
    frog, snail = measured.of(["SME: x HasA a"]).ravel()
    print(f"HasA(frog, legs) {frog:.2f}, HasA(snail, legs) {snail:.2f}\n")


def print_ablation() -> None:
    subsets = dstdict.ablate_attributes(PAPERS_RECIPE, ROOT / "docs/ablation.png").subsets
    shown = [subset for subset in subsets if len(subset.sources) in (1, 4, 5)]
    print_table(
        ["Sources", *(subset.sources for subset in shown)],
        (
            [split.capitalize(), *(f"{getattr(s, split).macro_f1:.3f}" for s in shown)]
            for split in ("validation", "test")
        ),
    )


if __name__ == "__main__":
    parts = {"--fetched": print_fetched, "--train-only": print_train_only}
    chosen = parts.keys() & sys.argv
    for part in sorted(chosen or parts):
        parts[part]()
    if chosen:
        sys.exit()
    paper, best = Study(PAPERS_RECIPE), Study(RECIPES / "attributes.yaml")
    print_results(paper, best)
    print_experiments(paper)
    print_link_prediction(paper)
    print_ablation()
