"""Fit the resolver's few weights and its cut-off on the gold lists, and save them in the package.

python eval/train_scorer.py [--encoder NAME] [--dictionaries DIR]
"""

import argparse
import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from gold_answers import (
    STRAYS,
    AskedSlot,
    Guess,
    Outcomes,
    RememberingEncoder,
    asked_slots,
    least_cut_off,
    outcomes,
)
from scipy.optimize import minimize

import dstdict
from dstdict.lexicon.frequency import frequent_words
from dstdict.model.ontology import DONTCARE
from dstdict.resolving.mapped_encoder import MappedEncoder
from dstdict.resolving.measures import NEARNESS, OF_A_VALUE, OF_NO_VALUE, Measures
from dstdict.resolving.scorer import Scorer, scorer_path
from dstdict.resolving.slot_resolver import SlotResolver, Tools
from dstdict.vectors.learned_map import shipped_map
from dstdict.vectors.naming import ENGLISH_ENCODER

# A confidence is calibrated for a bot that gets this many stray answers for each true one.
STRAYS_AN_ANSWER = 0.25
# It also gets everyday words, such as "tell", which lie nearer to every value than strays do.
EVERYDAY_WORDS, EVERYDAY_AN_ANSWER = 1_000, 0.25
# The gold has no answers of no preference. These are model-written, and no list of ours has them.
INDIFFERENT_AN_ANSWER = 0.015
INDIFFERENT = """I'm easy, I'm flexible, whatever works, whatever is available, it's all the same,
no strong feelings, I could not care less, I'm indifferent, they are all fine, not fussed,
who cares, I have no opinion, that's irrelevant, dealer's choice, any of those would work,
I'm happy with all, it hardly matters, no real preference, I'll leave it to you, anything goes,
choose for me"""
MOST_WRONG, MOST_TAKEN = 0.042, 0.045  # The default caution is the least that keeps to both.
RIDGE = 2e-5


class Example(NamedTuple):
    rows: np.ndarray  # It has a row of measures for each value, and a last one for no value.
    is_right: np.ndarray
    weight: float


@dataclass(frozen=True)
class _Recorder(Scorer):
    seen: list[Measures] = field(default_factory=list)

    def log_odds(self, measures: Measures) -> list[float]:
        self.seen.append(measures)
        return [0.0] * len(measures.choices)


def resolver_for(
    dictionary: dstdict.Dictionary, encoder: MappedEncoder, scorer: Scorer
) -> SlotResolver:
    tools = Tools.of(dictionary)._replace(encoder=encoder, scorer=scorer)
    return SlotResolver(dictionary, *dictionary.slots, tools)


def resolved(
    slot: AskedSlot, dictionary: dstdict.Dictionary, encoder: MappedEncoder, scorer: Scorer
) -> Outcomes:
    resolver = resolver_for(dictionary, encoder, scorer)

    def guess(text: str) -> Guess:
        resolution = resolver.read(text, None).resolution(text, slot.gold.name, 0)
        return resolution.value, resolution.confidence

    return outcomes(slot, guess)


def examples(slot: AskedSlot, encoder: MappedEncoder) -> list[Example]:
    """Collect the answers that get as far as meaning, with the slot built and with it bare."""
    asked = [(text, own, 1 / len(slot.answers)) for text, own in slot.answers.items()]
    strays = [text for text in slot.strays if text not in slot.answers]
    asked += [(text, set(), STRAYS_AN_ANSWER / len(strays)) for text in strays]
    chance, words = random.Random(slot.gold.name), frequent_words("en", EVERYDAY_WORDS)
    everyday = [word for word in chance.sample(words, STRAYS) if word not in slot.answers]
    asked += [(word, set(), EVERYDAY_AN_ANSWER / len(everyday)) for word in everyday]
    indifferent = chance.sample(INDIFFERENT.split(","), 3)
    asked += [(text, {DONTCARE}, INDIFFERENT_AN_ANSWER / 3) for text in indifferent]
    found = []
    for dictionary in (slot.built, slot.bare):
        resolver = resolver_for(dictionary, encoder, recorder := _Recorder({}, {}, 0))
        for text, own, weight in asked:
            recorder.seen.clear()
            if resolver.read(text, None).how != "listed":
                found += [_example(measures, own, weight) for measures in recorder.seen[:1]]
    return found


def _example(measures: Measures, own: set[str], weight: float) -> Example:
    rows = np.zeros((len(measures.choices) + 1, len(OF_A_VALUE) + len(OF_NO_VALUE)))
    rows[:-1, : len(OF_A_VALUE)], rows[-1, len(OF_A_VALUE) :] = measures[1:3]
    is_right = [choice.value in own for choice in measures.choices]
    return Example(rows, np.array([*is_right, not any(is_right)]), weight)


def fit(found: Sequence[Example]) -> Scorer:
    """Maximise the chance that the softmax gives to the right rows."""
    rows, is_right = (np.concatenate([example[part] for example in found]) for part in (0, 1))
    sizes = np.array([len(example.rows) for example in found])
    starts, weights = sizes.cumsum() - sizes, np.array([example.weight for example in found])
    weights /= weights.sum()

    def cost(point: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(rows @ point)
        every, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_right, starts)
        pull = np.repeat(weights / every, sizes) - is_right * np.repeat(weights / right, sizes)
        value = weights @ np.log(every / right) + RIDGE * point @ point
        return value, (odds * pull) @ rows + 2 * RIDGE * point

    # Nearness never counts against a value, or accepting a phrase could hurt its neighbours.
    bounds = [(0 if name in NEARNESS else None, None) for name in (*OF_A_VALUE, *OF_NO_VALUE)]
    best = minimize(cost, np.zeros(rows.shape[1]), jac=True, bounds=bounds).x.round(3).tolist()
    of_a_value, of_no_value = best[: len(OF_A_VALUE)], best[len(OF_A_VALUE) :]
    return Scorer(
        dict(zip(OF_A_VALUE, of_a_value, strict=True)),
        dict(zip(OF_NO_VALUE, of_no_value, strict=True)),
        0,
    )


def with_cut_off(scorer: Scorer, slots: Sequence[AskedSlot], encoder: MappedEncoder) -> Scorer:
    found = [resolved(slot, slot.built, encoder, scorer) for slot in slots]
    return replace(scorer, min_confidence=least_cut_off(found, MOST_WRONG, MOST_TAKEN))


def remembering(name: str) -> MappedEncoder:
    return MappedEncoder(RememberingEncoder(name), shipped_map(name))


def command_line(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--encoder", default=ENGLISH_ENCODER)
    parser.add_argument("--dictionaries", type=Path, help="Keep the built slots here between runs.")
    return parser


if __name__ == "__main__":
    given = command_line(__doc__).parse_args()
    asked, mapped = asked_slots(given.dictionaries), remembering(given.encoder)
    fitted = with_cut_off(fit([e for s in asked for e in examples(s, mapped)]), asked, mapped)
    scorer_path(given.encoder).write_text(json.dumps(asdict(fitted), indent=2) + "\n")
