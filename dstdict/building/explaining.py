"""Why an entry is there, in words."""

from dstdict.model.dictionary import Entry

SOURCE_NAMES = {
    "user": "you listed it",
    "vectors": "a neighbour",
    "written": "another way to write it",
    "spelling": "a spelling variant",
    "inflection": "an inflection",
    "phrasebook": "phrasebook",
    "wordnet": "WordNet",
    "composed": "put together from parts",
    "candidates": "your candidates",
    "chat": "the chat model",
    "utterances": "your logs",
    "seeds": "like a phrase that you accepted",
}


def why(entry: Entry) -> str:
    reasons = [", ".join(SOURCE_NAMES.get(source, source) for source in entry.sources)]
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
