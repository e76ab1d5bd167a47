"""What a dictionary is worth: the same tracker, trained and scored with it and without."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dstdict.errors import InputError, some_of
from dstdict.lexicon.reading_aloud import spoken
from dstdict.model.dictionary import Dictionary, Entries, Entry
from dstdict.model.ontology import Ontology
from dstdict.tracking.corpus import Splits
from dstdict.tracking.diagnosis import EntryEffect, MissedValue, entry_effects, missed_values
from dstdict.tracking.dialogues import Split
from dstdict.tracking.ensembles import Workers, train_each
from dstdict.tracking.labels import OutsideLabel, Speller, labels_outside
from dstdict.tracking.metrics import Gain, Predictions, Scores, gain, joint_hits, score
from dstdict.tracking.model import Model
from dstdict.tracking.settings import TrackerSettings
from dstdict.tracking.tracker import predict
from dstdict.tracking.unseen import ServiceScores, seen_and_unseen

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Evaluation(Scores):
    """The scores with the dictionary, and how they differ from the `baseline` without."""

    split: Split
    dialogues: int
    turns: int
    baseline: Scores
    gain: Gain
    wins: list[EntryEffect]
    losses: list[EntryEffect]
    missed: list[MissedValue]
    outside_ontology: list[OutsideLabel]
    services: dict[str, ServiceScores]  # It has `seen` and `unseen`, where turns name services.


@dataclass(frozen=True)
class Trainer:
    """All that a tracker is trained from, but for its dictionary."""

    ontology: Ontology
    corpus: Splits
    settings: TrackerSettings
    workers: Workers
    # It gives the dictionaries that read the training turns in the place of one learned from them.
    stand_ins: Callable[[Dictionary], Sequence[Dictionary]]

    def models(self, dictionaries: Sequence[Dictionary | None]) -> list[Model]:
        """Train a tracker for each dictionary. None is exact matching."""
        renamed = [_under_ontology(self.ontology, dictionary) for dictionary in dictionaries]
        return train_each(
            [*map(_only_accepted, renamed)],
            self.corpus["train"],
            self.corpus["dev"],
            self.settings,
            self.workers,
            [[*map(_only_accepted, self.stand_ins(dictionary))] for dictionary in renamed],
        )


def _only_accepted(dictionary: Dictionary) -> Dictionary:
    return dictionary.with_lists(lambda entries: (e for e in entries if e.status == "accepted"))


def _under_ontology(ontology: Ontology, dictionary: Dictionary | None) -> Dictionary:
    """The entries of `dictionary`, under the names of the corpus's `ontology`.

    Without one this is exact matching. Names count as they are said: `pricerange` is "price range".
    """
    slots: dict[str, dict[str, list[Entry]]] = {}
    about: dict[str, dict[str, list[Entry]]] = {}
    for name, slot in ontology.filled_slots.items():
        said = spoken(slot.say or name, ontology.base_language)
        about[name] = {"name": [Entry(phrase=said)], "dontcare": []}
        slots[name] = {v: [Entry(phrase=g.say)] if g.say else [] for v, g in slot.values.items()}
        if slot.kind == "boolean" and slot.true_value:
            slots[name][slot.true_value].append(Entry(phrase=said))
    if dictionary is not None:
        _add_entries(dictionary, ontology, slots, about)
    parts = {"ontology": ontology, "slots": slots, "slot_phrases": about}
    return Dictionary.model_validate({"language": ontology.language, **parts})


def _add_entries(
    dictionary: Dictionary,
    ontology: Ontology,
    slots: dict[str, dict[str, list[Entry]]],
    about: dict[str, dict[str, list[Entry]]],
) -> None:
    speller = Speller(ontology)
    language = ontology.base_language
    by_sound = {spoken(name, language): name for name in slots}
    unknown, shares_a_value = [], False
    for given, values in dictionary.slots.items():
        slot = given if given in slots else by_sound.get(spoken(given, language), given)
        for value, entries in values.items():
            if (known := speller.value(slot, value)) in slots.get(slot, ()):
                shares_a_value = True
                slots[slot][known] += entries
            elif slot in slots or slot not in ontology.slots:  # A skipped slot is not unknown.
                unknown.append(f"{given}={value}")
        for part, entries in dictionary.slot_phrases.get(given, {}).items():
            if part in about.get(slot, ()):
                about[slot][part] += entries
    if not shares_a_value:
        problem = "the dictionary shares no value with the recipe's ontology"
        raise InputError(problem, "Build it from this recipe.")
    if unknown:
        log.warning("Left out, as the recipe's ontology lacks them: %s.", some_of(unknown))


def _entries_of(ontology: Ontology, dictionary: Dictionary | None) -> Entries:
    slots = dictionary.slots if dictionary else {}
    return {
        name: {value: slots.get(name, {}).get(value, ()) for value in slot.values}
        for name, slot in ontology.filled_slots.items()
    }


def evaluate(
    trainer: Trainer, dictionary: Dictionary | None, split: Split
) -> tuple[Evaluation, Predictions]:
    ontology, dialogues = trainer.ontology, trainer.corpus[split]
    models = trainer.models([None] if dictionary is None else [dictionary, None])
    predictions = [predict(model, [dialogue.turns for dialogue in dialogues]) for model in models]
    ours, theirs = predictions[0], predictions[-1]
    slots = list(ontology.filled_slots)
    wins, losses = entry_effects(models[0].description.dictionary, dialogues, ours, theirs)
    evaluation = Evaluation(
        **vars(score(dialogues, ours, slots)),
        split=split,
        dialogues=len(dialogues),
        turns=sum(len(dialogue.turns) for dialogue in dialogues),
        baseline=score(dialogues, theirs, slots),
        gain=gain(joint_hits(dialogues, ours), joint_hits(dialogues, theirs)),
        wins=wins,
        losses=losses,
        missed=missed_values(dialogues, ours, _entries_of(ontology, dictionary)),
        outside_ontology=labels_outside(dialogues, ontology),
        services=seen_and_unseen(trainer.corpus["train"], dialogues, slots, ours, theirs),
    )
    return evaluation, ours
