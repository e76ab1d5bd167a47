"""Training, scoring and ablating models of discriminative attributes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from dstdict.api.attribute_downloads import fetch_missing
from dstdict.api.overrides import read_settings
from dstdict.api.source import read_source
from dstdict.attributes import ablation
from dstdict.attributes.contrast import Contrast
from dstdict.attributes.glossary import gather_glossary
from dstdict.attributes.knowledge import Knowledge
from dstdict.attributes.materials import Materials
from dstdict.attributes.model import MODEL_FILE, AttributeModel, Description, is_builtin
from dstdict.attributes.scoring import Score, check_aligned, labels_of, score
from dstdict.attributes.settings import AttributeRecipe
from dstdict.attributes.sme import runs
from dstdict.attributes.training import Examples
from dstdict.attributes.triples import Row, read_labelled, read_triples
from dstdict.errors import InputError, suggest
from dstdict.model.phrases import as_words
from dstdict.storage.bundles import BUNDLE, prefixed
from dstdict.storage.downloads import how_to_supply
from dstdict.storage.figures import FIGURE
from dstdict.storage.files import StrPath, check_folder
from dstdict.storage.overwriting import guard_output

_FIGURE_FORMATS = (".png", ".svg", ".pdf")


def train_attributes(
    recipe: StrPath,
    output: StrPath | None = None,
    *,
    data: StrPath | None = None,
    device: str = "auto",
    force: bool = False,
    fetch: bool = False,
    **settings: Any,
) -> AttributeModel:
    """`settings` are a recipe's keys. SME is trained too, unless the recipe names a model.

    With `fetch`, the recipe's missing files are downloaded first, where `data fetch` offers them.
    """
    if output is not None:
        check_folder(Path(output))
        guard_output(Path(output, MODEL_FILE), BUNDLE, force)
    if fetch:
        fetch_missing(Path(recipe), data, settings)
    chosen = read_settings(Path(recipe), AttributeRecipe, data, settings)
    train = _split(chosen, "train", recipe)
    validation = _split(chosen, "validation", recipe) if chosen.validation else []
    materials = Materials(chosen, device)
    knowledge = Knowledge.gather(materials)
    examples = Examples.of(knowledge, train, validation)
    classifiers, scores = examples.fit_and_score(knowledge.names, chosen.classifier)
    description = Description(
        settings=chosen.model_dump(mode="json", exclude={"train", "validation", "test"}),
        sources=chosen.groups,
        classifiers=classifiers,
        scores=scores,
    )
    glossary = prefixed("glossary", gather_glossary(materials))
    model = AttributeModel(description, Knowledge(chosen.groups, knowledge.arrays | glossary))
    if output is not None:
        model.save(output)
    return model


def train_sme(
    recipe: StrPath,
    output: StrPath,
    *,
    data: StrPath | None = None,
    device: str = "auto",
    force: bool = False,
    **settings: Any,
) -> runs.SmeReport:
    """Train SME alone. A run that was cut off resumes from the checkpoint in `output`."""
    check_folder(folder := Path(output))
    guard_output(folder / runs.SME_FILE, BUNDLE, force)
    materials = Materials(read_settings(Path(recipe), AttributeRecipe, data, settings), device)
    materials.files("conceptnet")
    trained = runs.train_sme(materials, folder)
    trained.save(folder)
    return trained.report


def score_attributes(predictions: StrPath, truth: StrPath) -> Score:
    """Score a file of answers, a model's folder or `builtin` against labelled triples."""
    true = read_triples(Path(truth), labelled=True)
    is_model = Path(predictions).is_dir() or (
        is_builtin(predictions) and not Path(predictions).exists()
    )
    if not is_model:
        answers = read_triples(Path(predictions), labelled=True)
        check_aligned(answers, true, Path(predictions))
        return score(labels_of(true), labels_of(answers))
    model = AttributeModel.load(predictions)
    return score(labels_of(true), np.array(model.predict(row.triple for row in true)))


def ablate_attributes(
    recipe: StrPath,
    figure: StrPath | None = None,
    *,
    data: StrPath | None = None,
    device: str = "auto",
    force: bool = False,
    **settings: Any,
) -> ablation.Ablation:
    """Score every subset of a recipe's feature groups on validation and test, and draw them."""
    if figure is not None:
        if Path(figure).suffix.lower() not in _FIGURE_FORMATS:
            remedy = f"End it in {', '.join(_FIGURE_FORMATS)}."
            raise InputError("the extension names no picture format", remedy, figure)
        check_folder(Path(figure).parent)
        guard_output(figure, FIGURE, force)
    chosen = read_settings(Path(recipe), AttributeRecipe, data, settings)
    train, validation, test = (_split(chosen, s, recipe) for s in ("train", "validation", "test"))
    knowledge = Knowledge.gather(Materials(chosen, device))
    examples = Examples.of(knowledge, train, validation)
    result = ablation.ablate(knowledge, examples, test, chosen.classifier)
    if figure is not None:
        ablation.draw_figure(result, Path(figure))
    return result


def contrast_slot(
    model: StrPath,
    source: StrPath,
    slot: str,
    *,
    values: Sequence[str] = (),
    data: StrPath | None = None,
    count: int = 4,
) -> list[Contrast]:
    """What tells apart each pair of a slot's values, or of those among them that are named."""
    ontology = read_source(source, data, {}).require_ontology()
    if ontology.base_language != "en":
        raise InputError("is not in English", "Attribute models know English alone.", source)
    if not (found := ontology.filled_slots.get(slot)):
        raise InputError(f"has no slot '{slot}'", suggest(slot, ontology.filled_slots), source)
    for name in values:
        if name not in found.values:
            raise InputError(f"'{slot}' has no value '{name}'", suggest(name, found.values), source)
    said = {name: found.values[name].say or as_words(name) for name in values or found.values}
    about = f"{found.say or as_words(slot)} {found.description}"
    return AttributeModel.load(model).contrast(said, about=about, count=count)


def _split(recipe: AttributeRecipe, name: str, path: StrPath) -> list[Row]:
    if not (files := getattr(recipe, name)):
        raise InputError(f"names no {name} triples", f"Add `{name}: FILE`.", path)
    for file in files:
        if not file.exists():
            raise InputError("was not found", how_to_supply(file), file)
    return read_labelled(files)
