"""Saying in words why an entry is there, for `show` and the review."""

from dstdict.building.candidates.table import SOURCES
from dstdict.model.dictionary import USER, Entry

SOURCE_LABELS = {USER: "you listed it", "spelling": "a spelling variant"} | {
    source.name: source.label for source in SOURCES
}


def likelihood(entry: Entry) -> float | None:
    """Return the judge's probability, or else the score of whatever else offered the entry.

    Another way to write the value is not judged, and its score only ranks it.
    """
    if entry.probability is None and "written" not in entry.sources:
        return entry.score
    return entry.probability


def why(entry: Entry) -> str:
    reasons = [", ".join(SOURCE_LABELS.get(source, source) for source in entry.sources)]
    if entry.count:
        plural = "s" * (entry.count > 1)
        reasons.append(f'in {entry.count:,} utterance{plural}, as "{entry.example}"')
    if entry.reason:
        reasons.append(f"but: {entry.reason}")
    elif entry.rival and entry.score is None:
        reasons.append(f"next nearest: {entry.rival}")
    if entry.reviewed:
        reasons.append("reviewed")
    return "; ".join(filter(None, reasons))
