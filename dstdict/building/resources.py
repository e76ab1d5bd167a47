"""What all the slots of one build share: vectors, WordNet, the phrasebook and the user's inputs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from dstdict.building.fitting.phrase_vectors import PhraseVectors
from dstdict.building.inputs.lists import BySlot
from dstdict.building.inputs.logs import Logs
from dstdict.building.phrasebook.lookup import Phrasebook
from dstdict.building.phrasebook.sections import read_sections
from dstdict.building.settings import BuildSettings
from dstdict.lexicon.constraints import wordnet_for
from dstdict.lexicon.wordnet import WordNet
from dstdict.logs.reading import read_log
from dstdict.vectors.embedders import Embedder


@dataclass(frozen=True)
class Resources:
    language: str
    # English word forms apply. Only the multilingual ranker's training turns this off for English.
    is_english: bool
    vectors: PhraseVectors
    wordnet: WordNet | None
    phrasebook: Phrasebook  # It is empty where there is none for the language.
    logs: Logs | None
    lists: Mapping[str, BySlot]  # Each is under the name of the candidate source that offers it.
    left_out: frozenset[str]  # These candidate sources are not asked.


def open_resources(
    embedder: Embedder,
    settings: BuildSettings,
    language: str,
    lists: Mapping[str, BySlot] | None = None,
    left_out: Collection[str] = (),
) -> Resources:
    """Read the logs, if there are any. Everything else loads when it is first used.

    `left_out` names candidate sources, for an ablation. The data behind such a source is withheld
    from every stage: without `wordnet`, neither the fit nor any rule or other source has WordNet.
    """
    wordnet = None if "wordnet" in left_out else wordnet_for(language)
    if "wordnet" in left_out:
        constraints = settings.constraints.model_copy(update={"wordnet": ()})
        settings = settings.model_copy(update={"constraints": constraints})
    sections = [] if "phrasebook" in left_out else read_sections(language)
    phrasebook = Phrasebook(sections, embedder, language)
    vectors = PhraseVectors(embedder, settings, language, phrasebook)
    logs = None
    if settings.utterances and "utterances" not in left_out:
        logs = Logs(read_log(settings.utterances, settings.column), vectors)
    return Resources(
        language=language,
        is_english=language == "en",
        vectors=vectors,
        wordnet=wordnet,
        phrasebook=phrasebook,
        logs=logs,
        lists=lists or {},
        left_out=frozenset(left_out),
    )
