"""An attribute model: a trained one, whose one file holds all that it needs, or `builtin`."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field

from dstdict.attributes.builtin.measurer import WordNetMeasurer
from dstdict.attributes.builtin.weights import WEIGHTS_FILE, Weights
from dstdict.attributes.claims import ClaimFinder
from dstdict.attributes.classifier import Classifier, decide, vetoed
from dstdict.attributes.contrast import Contrast, contrast_values
from dstdict.attributes.features.base import Measures
from dstdict.attributes.knowledge import Knowledge
from dstdict.attributes.measuring import Measurer
from dstdict.attributes.scoring import Score
from dstdict.attributes.settings import GroupName
from dstdict.attributes.terms import UNKNOWN
from dstdict.attributes.triples import Triple
from dstdict.errors import InputError, some_of
from dstdict.model.phrases import as_words
from dstdict.storage.bundles import opening, pack
from dstdict.storage.documents import read_document
from dstdict.storage.files import StrPath, writing
from dstdict.storage.schema import Schema
from dstdict.vectors.space import Rows

log = logging.getLogger(__name__)

MAX_CONTRASTED = 100
MODEL_FILE = "attributes.safetensors"
BUILTIN = "builtin"


def is_builtin(folder: StrPath) -> bool:
    """True for the name `builtin`, unless the working folder has a folder of that name."""
    return os.fspath(folder) == BUILTIN and not os.path.isdir(BUILTIN)


class Description(Schema):
    stored_as = "attribute model", 1

    format: Literal["dstdict-attributes"] = "dstdict-attributes"
    version: Literal[1] = 1
    settings: dict[str, Any]
    sources: tuple[GroupName, ...]  # the feature groups, under their released name
    classifiers: list[Classifier] = Field(min_length=1)
    scores: dict[str, Score]


@dataclass(frozen=True)
class Share:
    """One feature's part of a score, and each term's measure and evidence."""

    feature: str
    share: float
    measures: tuple[float, float]
    evidence: tuple[str, str]


@dataclass(frozen=True)
class Explanation:
    """The shares and the intercept add up to the score. Above zero, the answer is yes.

    `unrelated` is true where `builtin` says no because too little ties the attribute to the first
    term. The shares are then those of that check, in which the second term plays no part.
    """

    answer: bool
    score: float
    intercept: float
    shares: list[Share]
    unrelated: bool = False


class AttributeModel:
    """Says whether an attribute belongs to one term and not to another."""

    def __init__(
        self, description: Description, knowledge: Measurer, veto: Classifier | None = None
    ) -> None:
        self._description, self._knowledge, self._veto = description, knowledge, veto

    @classmethod
    def load(cls, folder: StrPath) -> Self:
        """Open a trained model's folder, or the model that dstdict ships, as `"builtin"`."""
        if is_builtin(folder):
            return cls._from_weights(WEIGHTS_FILE)
        remedy = f"Name the folder that `dstdict attributes train` wrote, or `{BUILTIN}`."
        with opening(Path(folder, MODEL_FILE), Description, "attribute model", remedy) as bundle:
            description, arrays = bundle
            model = cls(description, Knowledge(description.sources, arrays))
            model.explain(*[model._knowledge.terms.roots[-1]] * 3)  # touches every array
            return model

    @classmethod
    def _from_weights(cls, path: Path) -> Self:
        weights = read_document(path).validate(Weights)
        description = Description(
            settings=weights.settings,
            sources=(),
            classifiers=[weights.classifier],
            scores=weights.scores,
        )
        return cls(description, WordNetMeasurer.open(), weights.veto)

    def save(self, folder: StrPath) -> None:
        if not isinstance(self._knowledge, Knowledge):
            remedy = f"It comes with dstdict, so load it as `{BUILTIN}` wherever you need it."
            raise InputError("the built-in model cannot be saved", remedy)
        with writing(Path(folder, MODEL_FILE)) as file:
            file.write(pack(self._description, self._knowledge.arrays))

    @property
    def scores(self) -> dict[str, Score]:
        """On the train and validation triples."""
        return self._description.scores

    @property
    def coefficients(self) -> dict[str, list[float]]:
        """Each feature's weight or, with `sides`, its weight for each term."""
        weights = self._description.classifiers[0].weights
        return {name: weight.coefficients for name, weight in weights.items()}

    def predict(self, triples: Iterable[Sequence[str]]) -> list[bool]:
        rows = self._knowledge.rows([Triple(*triple) for triple in triples])
        return (self._scores(rows) > 0).tolist()

    def _scores(self, rows: Rows) -> Measures:
        measured = self._knowledge.measure(rows)
        scores = decide(self._description.classifiers, measured)
        return vetoed(scores, self._veto.scores(measured)) if self._veto else scores

    def explain(self, term1: str, term2: str, attribute: str) -> Explanation:
        rows = self._knowledge.rows([Triple(term1, term2, attribute)])
        measured = self._knowledge.measure(rows)
        classifier = next(c for c in self._description.classifiers if c.can_score(measured)[0])
        if self._veto and self._veto.scores(measured)[0] <= 0 < classifier.scores(measured)[0]:
            classifier = self._veto
        names = list(classifier.weights)
        first, second = (
            self._knowledge.evidence(term, rows[0, 2]) if measured.known[0] else {}
            for term in rows[0, :2]
        )
        columns = classifier.shares(measured)[0].tolist(), measured.of(names)[0].T.tolist()
        shares = [
            Share(name, share, tuple(measures), (first.get(name, ""), second.get(name, "")))
            for name, share, measures in zip(names, *columns, strict=True)
        ]
        score = float(classifier.scores(measured)[0])
        intercept = classifier.intercept if measured.known[0] else score
        shares.sort(key=lambda share: -abs(share.share))
        return Explanation(score > 0, score, intercept, shares, classifier is self._veto)

    def contrast(
        self, values: Sequence[str] | Mapping[str, str], *, about: str = "", count: int = 4
    ) -> list[Contrast]:
        """For each pair of values, what tells them apart.

        A mapping gives how each value is said. `about`, such as their slot's name, helps to
        select their senses.
        """
        if len(values) > MAX_CONTRASTED:
            problem = f"{len(values):,} values are over the limit of {MAX_CONTRASTED}"
            raise InputError(problem, "Name the values to compare.")
        said = values if isinstance(values, Mapping) else {v: as_words(v) for v in values}
        finder = ClaimFinder(self._knowledge)
        terms = {value: finder.term_for(words, about) for value, words in said.items()}
        if unknown := [value for value, term in terms.items() if term == UNKNOWN]:
            log.warning("Unknown words, which are left out: %s.", some_of(unknown))
        return contrast_values(
            {value: term for value, term in terms.items() if term != UNKNOWN},
            about,
            count,
            finder,
            self._scores,
        )
