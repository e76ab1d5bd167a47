"""A trained belief tracker: saved, loaded, and fed whole dialogues or a turn at a time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
import torch

from dstdict.storage.bundles import opening
from dstdict.storage.documents import Document
from dstdict.storage.files import StrPath, writing
from dstdict.tracking.batches import UNMENTIONED, Candidates, collate, encode
from dstdict.tracking.dialogues import Belief, Turn
from dstdict.tracking.features import Featuriser
from dstdict.tracking.formats.json_lines import Exchange
from dstdict.tracking.model import Description, Model
from dstdict.tracking.network import Network, State

TRACKER_FILE = "tracker.safetensors"
_DIALOGUES_AT_ONCE = 64
_LEAST_LISTED = 1e-4


T = TypeVar("T")


def _also_as_folded_now(by_feature: dict[str, T]) -> dict[str, T]:
    """Earlier releases kept the `ß` of "straße". A feature's words come last, after any value."""
    folded = {
        " ".join([*words[:start], *(word.replace("ß", "ss") for word in words[start:])]): item
        for feature, item in by_feature.items()
        if "ß" in feature and (words := feature.split(" "))
        for start in range(len(words))
    }
    return folded | by_feature


class Tracker:
    """An ensemble, and the dictionary that tells it what counts as a mention."""

    def __init__(self, model: Model) -> None:
        described = model.description
        self.dictionary = described.dictionary
        self._model = model
        cues = described.cues and _also_as_folded_now(described.cues)
        self._featuriser = Featuriser(self.dictionary, cues, described.by_service)
        self._slots = self.dictionary.ontology.filled_slots
        numbers = {feature: number for number, feature in enumerate(described.features)}
        self._vocabulary = _also_as_folded_now(numbers)
        self._networks = [self._network(member) for member in range(described.settings.ensemble)]

    def _network(self, member: int) -> Network:
        """In double precision, so that no rounding depends on what else is in a batch."""
        sizes = len(self._model.description.features), self._model.description.slot_vectors
        network = Network(*sizes, self._model.description.settings.hidden, torch.Generator())
        weights = self._model.weights
        network.load_state_dict(
            {name: torch.tensor(weights[f"{member}.{name}"]) for name in network.state_dict()}
        )
        return network.double().requires_grad_(False)

    def save(self, folder: StrPath) -> None:
        """One file holds it all, so that a folder never has parts of two trackers."""
        with writing(Path(folder, TRACKER_FILE)) as file:
            file.write(self._model.to_bytes())

    @classmethod
    def load(cls, folder: StrPath) -> Self:
        remedy = "Name the `tracker` folder that `dstdict tune` wrote."
        with opening(Path(folder, TRACKER_FILE), Description, "tracker", remedy) as bundle:
            return cls(Model(*bundle))

    def start(self) -> "Conversation":
        """Begin to follow one dialogue."""
        return Conversation(self)

    def _candidates(self) -> Candidates:
        return Candidates(self._slots, self._model.description.by_service)

    def _advance(
        self,
        dialogues: Sequence[Sequence[Turn]],
        candidates: Sequence[Candidates],
        first_turn: int,
        states: list[State | None],
    ) -> list[list[Belief]]:
        """The beliefs after each turn. `candidates` and `states` are brought up to date."""
        encoded = [
            encode([*map(self._featuriser.bags, turns)], self._vocabulary, own, (), first_turn)
            for turns, own in zip(dialogues, candidates, strict=True)
        ]
        batch = collate(encoded)
        beliefs = []
        for member, network in enumerate(self._networks):
            belief, states[member] = network(batch, states[member])
            beliefs.append(belief.numpy())
        ends = np.cumsum([len(own.slots) for own in candidates])
        return [
            [_belief(own, rows[t].tolist(), first_turn + t) for t in range(len(turns))]
            for turns, own, rows in zip(
                dialogues, candidates, np.split(np.mean(beliefs, 0), ends[:-1], 1), strict=True
            )
        ]


class Conversation:
    """One dialogue in progress."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._candidates = tracker._candidates()
        self._states: list[State | None] = [None] * len(tracker._networks)
        self._turns = 0

    def update(
        self,
        user: str | Sequence[Mapping[str, Any]],
        system: str | Sequence[Mapping[str, Any]] = (),
        *,
        services: str | Sequence[str] = (),
    ) -> Belief:
        """`{slot: {value: probability}}` after a turn, likeliest first; the rest is "none".

        `user` is text, or an n-best list of `{"text", "probability"}`. `system` is what came
        before it: text, or a list of `{"act", "slot", "value"}`. `services` are those that the
        turn is about, for a tracker that was trained with them.
        """
        exchange = {"user": user, "system": system, "services": services}
        turn = Document(exchange).validate(Exchange).as_turn()
        beliefs = self._tracker._advance([[turn]], [self._candidates], self._turns, self._states)
        self._turns += 1
        return beliefs[0][0]


def predict(model: Model, dialogues: Sequence[Sequence[Turn]]) -> list[list[Belief]]:
    """The belief after every turn. It is given no labels, and so can read none."""
    tracker = Tracker(model)
    predictions: list[list[Belief]] = []
    for start in range(0, len(dialogues), _DIALOGUES_AT_ONCE):
        some = dialogues[start : start + _DIALOGUES_AT_ONCE]
        fresh = [tracker._candidates() for _ in some]
        predictions += tracker._advance(some, fresh, 0, [None] * len(tracker._networks))
    return predictions


def _belief(candidates: Candidates, rows: list[float], turn: int) -> Belief:
    found: Belief = {slot: {} for slot, first in candidates.first_turns.items() if first <= turn}
    for (slot, value), row in candidates.rows.items():
        if slot in found and candidates.arrivals[row] <= turn:
            found[slot][value] = rows[row]
    for slot in found:
        values = candidates.values[slot]
        unmentioned = len(values) + 1 - len(found[slot])
        share = rows[candidates.fixed(slot, UNMENTIONED)] / max(1, unmentioned)
        if share >= _LEAST_LISTED:
            found[slot] = dict.fromkeys(values, share) | found[slot]
    return {slot: dict(_listed(probabilities)) for slot, probabilities in found.items()}


def _listed(probabilities: dict[str, float]) -> Iterator[tuple[str, float]]:
    """Rounded down, so that a slot's sum never passes one."""
    for value, probability in sorted(probabilities.items(), key=lambda item: -item[1]):
        if probability >= _LEAST_LISTED:
            yield value, math.floor(probability * 1e6) / 1e6
