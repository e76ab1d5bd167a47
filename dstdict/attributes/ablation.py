"""The paper's section 5.1: a classifier for every subset of the groups, and Figure 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from dstdict.attributes.classifier import decide
from dstdict.attributes.knowledge import Knowledge
from dstdict.attributes.scoring import Score, labels_of, score
from dstdict.attributes.settings import ClassifierSettings
from dstdict.attributes.training import Examples
from dstdict.attributes.triples import Row
from dstdict.progress import track
from dstdict.storage.figures import ACCENT, INK, drawing


@dataclass(frozen=True)
class Subset:
    """`sources` has a letter for each feature group, and keeps its released name."""

    sources: str
    validation: Score
    test: Score


@dataclass(frozen=True)
class Ablation:
    legend: dict[str, str]
    subsets: list[Subset]


def ablate(
    knowledge: Knowledge, examples: Examples, test: Sequence[Row], settings: ClassifierSettings
) -> Ablation:
    measured = knowledge.measure(knowledge.rows([row.triple for row in test]))
    groups = sorted(knowledge.groups.values(), key=lambda group: group.letter)
    choices = [c for size in range(len(groups)) for c in combinations(groups, size + 1)]
    subsets = []
    for chosen in track(choices, f"Fitting {len(choices)} classifiers"):
        names = [name for group in chosen for name in group.names]
        classifiers, scores = examples.fit_and_score(names, settings)
        answers = decide(classifiers, measured) > 0
        letters = "".join(group.letter for group in chosen)
        subsets.append(Subset(letters, scores["validation"], score(labels_of(test), answers)))
    legend = sorted((group.letter, name) for name, group in knowledge.groups.items())
    return Ablation(dict(legend), subsets)


def draw_figure(ablation: Ablation, path: Path) -> None:
    """Test against validation, with an ellipse of one standard error around each subset."""
    from matplotlib.patches import Ellipse
    from matplotlib.transforms import Bbox

    with drawing(path, (9, 8)) as axes:
        points = [(s.validation.macro_f1, s.test.macro_f1) for s in ablation.subsets]
        for subset, point in zip(ablation.subsets, points, strict=True):
            errors = 2 * subset.validation.standard_error, 2 * subset.test.standard_error
            colour = ACCENT if subset is ablation.subsets[-1] else INK
            axes.add_patch(Ellipse(point, *errors, color=colour, alpha=0.08, linewidth=0))
            axes.plot(*point, ".", color=colour, markersize=4)
        axes.axline((min(min(points)),) * 2, slope=1, color="grey", linestyle=":", linewidth=1)
        axes.set(xlabel="Macro F1 on validation", ylabel="Macro F1 on test")
        axes.set_title("    ".join(f"{letter}: {name}" for letter, name in ablation.legend.items()))
        axes.figure.canvas.figure.draw_without_rendering()

        # Each label takes the nearest free place. The whole set and the small subsets choose first.
        taken: list[Bbox] = []
        labelled = list(zip(ablation.subsets, points, strict=True))
        for subset, point in [labelled[-1], *labelled[:-1]]:
            colour = ACCENT if subset is ablation.subsets[-1] else INK
            for offset in ((3, 0), (-3, 0), (3, 7), (-3, 7), (3, -7), (-3, -7), (3, 14), (-3, -14)):
                label = axes.annotate(
                    subset.sources, point, offset, textcoords="offset points", color=colour,
                    fontsize=7, ha="left" if offset[0] > 0 else "right", va="center",
                )  # fmt: skip
                if not (box := label.get_window_extent()).count_overlaps(taken):
                    taken.append(box)
                    break
                label.remove()
