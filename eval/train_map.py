"""Train the resolver's map for an encoder, and write its weights into the package.

python eval/train_map.py [ENCODER]

Afterwards run train_scorer.py. The settings below were chosen on held-out indirect answers and on
model-written lists. No bot's synonyms were used.
"""

import random
import sys
from collections.abc import Iterable

import numpy as np
import torch
from map_lessons import Slot, lessons, other_languages
from safetensors.numpy import save_file
from torch import Tensor, nn
from torch.nn import functional

from dstdict.storage.bundles import Arrays, cached_array
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.learned_map import map_path
from dstdict.vectors.naming import ENGLISH_ENCODER
from dstdict.vectors.space import unit_length

SLOTS_A_BATCH = {"phrasebook": 26, "wordnet": 12, "indirect answers": 8}
# A batch has one language, or "Hund" and "perro" would repel. Each other one has this many slots.
SLOTS_OF_ANOTHER_LANGUAGE = 40
ENGLISH_SHARE = 0.25  # of the multilingual encoder's batches
ROWS_A_SLOT, PHRASES_A_ROW = 6, 4
HIDDEN, STEPS, RATE, DECAY = 1536, 1600, 2e-3, 0.05
NOISE = 0.5  # Blurred inputs keep the map from learning its lessons by heart.
SHARPNESS = 14  # Cosines are multiplied by this before the softmax.
SIBLING_MARGIN = 2  # A sibling's phrase counts this much nearer than it is, so it repels harder.


class Map(nn.Module):
    """It works on vectors whose components have unit variance, as torch's defaults expect."""

    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.scale = dimensions**0.5
        self.inner = nn.Linear(dimensions, HIDDEN)
        self.outer = nn.Linear(HIDDEN, dimensions, bias=False)
        nn.init.zeros_(self.outer.weight)  # The map starts as the identity.

    def forward(self, vectors: Tensor) -> Tensor:
        blurred = vectors * self.scale + NOISE * torch.randn_like(vectors)
        return functional.normalize(blurred + self.outer(self.inner(blurred).relu()))

    def weights(self) -> dict[str, Tensor]:
        """Give the weights that do the same to unit vectors."""
        return {
            "inner": self.inner.weight.T,
            "bias": self.inner.bias / self.scale,
            "outer": self.outer.weight.T,
        }


def batch(drawn: Iterable[Slot], chance: random.Random) -> list[tuple[str, int, int]]:
    """Draw phrases, each with the number of its row and of its slot."""
    rows = [
        (row, number)
        for number, slot in enumerate(drawn)
        for row in chance.sample(slot, min(len(slot), ROWS_A_SLOT))
    ]
    return [
        (phrase, row_number, slot_number)
        for row_number, ((value, *rest), slot_number) in enumerate(rows)
        for phrase in [value, *chance.sample(rest, min(len(rest), PHRASES_A_ROW - 1))]
    ]


def loss(mapped: Tensor, phrases: Tensor, rows: Tensor, slots: Tensor) -> Tensor:
    """Each phrase should pick those of its own row out of the batch."""
    is_itself, in_row, in_slot = (ids[:, None] == ids for ids in (phrases, rows, slots))
    scores = SHARPNESS * mapped @ mapped.T + SIBLING_MARGIN * (in_slot & ~in_row)
    chances = scores.masked_fill(is_itself, -1e4).log_softmax(dim=1)
    wanted = in_row & ~is_itself
    return -((chances * wanted).sum(dim=1) / wanted.sum(dim=1).clamp(min=1)).mean()


def train(encoder: Encoder, sources: list[str], steps: int = STEPS) -> Arrays:
    """With no `steps`, the map only takes away the mean."""
    english, others = lessons(), {} if encoder.name == ENGLISH_ENCODER else other_languages()
    everything = (slot for slots in (english | others).values() for slot in slots)
    keys = sorted({phrase for slot in everything for row in slot for phrase in row})
    encoded = cached_array("map-lessons", (encoder.revision, keys), lambda: encoder.encode(keys))
    mean, index = encoded.mean(axis=0), {key: row for row, key in enumerate(keys)}
    vectors = torch.from_numpy(unit_length(encoded - mean))
    torch.manual_seed(0)
    network, chance = Map(len(mean)), random.Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, STEPS, pct_start=0.1)
    for _ in range(steps):
        if others and chance.random() >= ENGLISH_SHARE:
            chosen = chance.sample(chance.choice([*others.values()]), SLOTS_OF_ANOTHER_LANGUAGE)
        else:
            chosen = [s for n in sources for s in chance.sample(english[n], SLOTS_A_BATCH[n])]
        drawn = batch(chosen, chance)
        phrases, rows, slots = torch.tensor([(index[p], row, slot) for p, row, slot in drawn]).T
        optimiser.zero_grad()
        loss(network(vectors[phrases]), phrases, rows, slots).backward()
        optimiser.step()
        schedule.step()
    arrays = {name: weight.detach().numpy() for name, weight in network.weights().items()}
    return {n: np.ascontiguousarray(a, np.float16) for n, a in (arrays | {"mean": mean}).items()}


if __name__ == "__main__":
    name = sys.argv[1] if len(sys.argv) > 1 else ENGLISH_ENCODER
    save_file(train(Encoder(name), list(SLOTS_A_BATCH)), map_path(name))
