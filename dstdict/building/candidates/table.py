"""The table of candidate sources. A new source is a file in `sources/` and a line here.

The file has the source's name, and defines `offers(request: Request) -> Iterator[Offer]`. It is
imported only when a build runs, so that `show` and the review can read this table without NumPy.
A carried source has no file, because another command than `build` finds its phrases.
"""

from collections.abc import Collection
from dataclasses import dataclass

from dstdict.model.dictionary import HEARD, LEARNED, LEARNED_ENDING


@dataclass(frozen=True)
class CandidateSource:
    name: str  # It names the file, and stands in the `sources` of the entries that it offered.
    label: str  # `show` and the review page explain an entry with this.
    everyday_label: str = ""  # The review page says this instead, where the label is jargon.
    # A source may use the data and the candidates of these others, and of no more. If one of them
    # is left out, this source goes on without it.
    draws_on: tuple[str, ...] = ()
    for_names: bool = False  # It is also asked for slots of the kind `names`.
    is_brought: bool = False  # The user brought its phrases, so they stay however low they score.
    # A build cannot find its phrases again, so it carries them over from the earlier dictionary.
    is_carried: bool = False


# The sources are asked in this order, and the first to offer a phrase gives it its spelling.
SOURCES = (
    CandidateSource("candidates", "your candidates", for_names=True, is_brought=True),
    CandidateSource("chat", "the chat model", is_brought=True),
    CandidateSource("phrasebook", "phrasebook", "a list of everyday wordings"),
    CandidateSource("written", "another way to write it", draws_on=("wordnet",), for_names=True),
    CandidateSource(
        "inflection", "an inflection", "another form of the word", draws_on=("wordnet",)
    ),
    CandidateSource("wordnet", "WordNet", "a thesaurus"),
    CandidateSource("composed", "put together from parts", draws_on=("phrasebook",)),
    CandidateSource("utterances", "your logs", for_names=True, is_brought=True),
    CandidateSource("vectors", "a neighbour", "words used in similar ways"),
    CandidateSource("seeds", "like a phrase that you accepted", draws_on=("phrasebook",)),
    CandidateSource(
        "expansion",
        "from another candidate",
        "a variation on another phrase",
        draws_on=("phrasebook", "inflection"),
    ),
    CandidateSource(HEARD, "heard in your logs", is_carried=True),
    CandidateSource(LEARNED, "learned from your dialogues", is_carried=True),
    CandidateSource(LEARNED_ENDING, "an ending learned from your dialogues", is_carried=True),
)

BROUGHT = frozenset(source.name for source in SOURCES if source.is_brought)
CARRIED = frozenset(source.name for source in SOURCES if source.is_carried)


def sources_in_use(left_out: Collection[str]) -> list[CandidateSource]:
    """List the sources that a build asks for offers."""
    if unknown := set(left_out) - {source.name for source in SOURCES}:
        raise LookupError(f"No candidate source is called {' or '.join(sorted(unknown))}.")
    return [source for source in SOURCES if not source.is_carried and source.name not in left_out]
