"""Right, wrong and taken on the gold lists, beside rivals and ablations, and the reliability table.

python eval/resolving.py [--encoder NAME] [--dictionaries DIR] [--retrain]

Weights and cut-offs, the rivals' too, are cross-validated by repository owner. Bot Framework's row
needs `pip install botbuilder-dialogs aiohttp`.
"""

from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from itertools import pairwise

import numpy as np
from common import print_table
from gold import comparable
from gold_answers import AskedSlot, Guess, Outcomes, asked_slots, least_cut_off, outcomes, shares
from rapidfuzz import fuzz, process
from safetensors.numpy import load_file
from sklearn.model_selection import GroupKFold
from train_map import SLOTS_A_BATCH, train
from train_scorer import (
    MOST_TAKEN,
    MOST_WRONG,
    STRAYS_AN_ANSWER,
    command_line,
    examples,
    fit,
    remembering,
    resolved,
    with_cut_off,
)

import dstdict
from dstdict.resolving.mapped_encoder import MappedEncoder
from dstdict.resolving.measures import OF_A_VALUE
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.learned_map import LearnedMap, map_path
from dstdict.vectors.space import unit_length

FOLDS = 5
Scored = list[tuple[Outcomes, float]]
"""Each slot's outcomes, with the cut-off that was chosen without its owner's slots."""
Guesser = Callable[[str], Guess]


def folds(slots: Sequence[AskedSlot]) -> Iterator[tuple[list[int], list[int]]]:
    return GroupKFold(FOLDS).split(slots, groups=[slot.gold.owner for slot in slots])


def ours(
    slots: Sequence[AskedSlot], encoder: MappedEncoder, kept: Sequence[str] = OF_A_VALUE
) -> tuple[Scored, Scored]:
    """Score the built dictionaries and the bare ones. Only the `kept` measures count."""
    dropped = [column for column, name in enumerate(OF_A_VALUE) if name not in kept]
    found = [examples(slot, encoder) for slot in slots]
    for example in (example for own in found for example in own):
        example.rows[:, dropped] = 0
    built, bare = [], []
    for seen, unseen in folds(slots):
        scorer = fit([example for i in seen for example in found[i]])
        scorer = with_cut_off(scorer, [slots[i] for i in seen], encoder)
        for slot in (slots[i] for i in unseen):
            built.append((resolved(slot, slot.built, encoder, scorer), scorer.min_confidence))
            bare.append((resolved(slot, slot.bare, encoder, scorer), scorer.min_confidence))
    return built, bare


def rival(
    slots: Sequence[AskedSlot], guesser: Callable[[AskedSlot], Guesser], *, has_cut_off: bool
) -> Scored:
    found, scored = [outcomes(slot, guesser(slot)) for slot in slots], []
    for seen, unseen in folds(slots):
        cut_off = has_cut_off and least_cut_off([found[i] for i in seen], MOST_WRONG, MOST_TAKEN)
        scored += [(found[i], cut_off) for i in unseen]
    return scored


def fuzzy_tagging(slot: AskedSlot) -> Guesser:
    matcher = dstdict.Matcher(slot.built, fuzzy=True)
    return lambda text: next(((m.value, 1.0) for m in matcher.find(text)), (None, 0.0))


def nearest_spelling(slot: AskedSlot) -> Guesser:
    values = {value: comparable(value) for value in slot.gold.synonyms}

    def guess(text: str) -> Guess:
        _, ratio, value = process.extractOne(text, values, scorer=fuzz.WRatio)
        return value, ratio / 100

    return guess


def nearest_vector(encoder: Encoder, slot: AskedSlot) -> Guesser:
    values = list(slot.gold.synonyms)
    vectors = unit_length(encoder.encode([comparable(value) for value in values]))

    def guess(text: str) -> Guess:
        cosines = vectors @ unit_length(encoder.encode([text]))[0]
        return values[cosines.argmax()], cosines.max()

    return guess


def bot_framework(slot: AskedSlot) -> Guesser:
    """It gets the built dictionary's accepted phrases, and no positions, as none were offered."""
    from botbuilder.dialogs.choices import Choice, ChoiceRecognizers, FindChoicesOptions

    (lists,) = slot.built.accepted().values()
    choices = [Choice(v, synonyms=[comparable(v) or v, *phrases]) for v, phrases in lists.items()]
    options = FindChoicesOptions(recognize_numbers=False, recognize_ordinals=False)

    def guess(text: str) -> Guess:
        found = ChoiceRecognizers.recognize_choices(text, choices, options)
        best = max((result.resolution for result in found), key=lambda r: r.score, default=None)
        return (best.value, best.score) if best else (None, 0.0)

    return guess


def methods(
    slots: list[AskedSlot], encoder: MappedEncoder, own: tuple[Scored, Scored], retrain: bool
) -> Iterator[tuple[str, Scored]]:
    plain, (built, bare) = encoder.encoder, own
    shipped = load_file(map_path(plain.name))
    unmapped = shipped | {"outer": 0 * shipped["outer"]}  # It only takes away the mean.
    yield "`resolve`", built
    yield "`resolve`, with only the values and no build", bare
    yield "`resolve --min-confidence 0.9`", [(found, 0.9) for found, _ in built]
    yield "`resolve --min-confidence 0`", [(found, 0) for found, _ in built]
    yield "`tag --fuzzy`", rival(slots, fuzzy_tagging, has_cut_off=False)
    if find_spec("botbuilder"):
        yield "Bot Framework's `recognize_choices`", rival(slots, bot_framework, has_cut_off=False)
    yield "rapidfuzz against the values", rival(slots, nearest_spelling, has_cut_off=True)
    by_cosine = rival(slots, lambda slot: nearest_vector(plain, slot), has_cut_off=True)
    yield "The raw encoder's cosine to the values", by_cosine
    yield (
        "Ours, without the map",
        ours(slots, MappedEncoder(plain, LearnedMap(unmapped)))[0],
    )
    for source in list(SLOTS_A_BATCH)[1:] if retrain else ():
        weights = train(plain, [name for name in SLOTS_A_BATCH if name != source])
        yield (
            f"Ours, the map without {source}",
            ours(slots, MappedEncoder(plain, LearnedMap(weights)))[0],
        )
    yield (
        "Ours, measuring only the nearest accepted phrase",
        ours(slots, encoder, ["nearest_said", "is_no_preference"])[0],
    )


def reliability(scored: Scored) -> Iterator[list[object]]:
    """Weigh the answers as the scorer's training does: slots alike, and one in five a stray."""
    rows = []
    for found, _ in scored:
        answers, strays = found.of_answers, found.of_strays
        rows += [(c, ok, 1 / len(answers)) for c, ok in zip(answers, found.is_right, strict=True)]
        rows += [(confidence, False, STRAYS_AN_ANSWER / len(strays)) for confidence in strays]
    confidences, is_right, weights = np.array(rows).T
    for low, high in pairwise([0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 1, 1.01]):
        if (inside := (low <= confidences) & (confidences < high)).any():
            means = (
                np.average(x[inside], weights=weights[inside]) for x in (confidences, is_right)
            )
            name = f"{low} to {high}" if low < 1 else "1"
            yield [name, inside.sum(), *(f"{mean:.2f}" for mean in means)]


if __name__ == "__main__":
    parser = command_line(__doc__)
    parser.add_argument("--retrain", action="store_true", help="Also ablate the map's lessons.")
    given = parser.parse_args()
    asked, mapped = asked_slots(given.dictionaries), remembering(given.encoder)
    headline = ours(asked, mapped)
    print_table(["Confidence", "Answers", "Mean confidence", "Right"], reliability(headline[0]))
    table = (
        [name, *(f"{share:.3f}" for share in np.mean([shares(*slot) for slot in scored], axis=0))]
        for name, scored in methods(asked, mapped, headline, given.retrain)
    )
    print_table(["Method", "Right", "Wrong", "Taken"], table)
