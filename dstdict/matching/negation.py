"""Whether the words before a mention deny it: "not very expensive", "anything but thai".

A cue reaches a mention only across words that are known to carry it, and never across
punctuation. That leaves alone "no, thai", "I don't mind thai" and "not sure, maybe thai".
"""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Negation:
    cues: frozenset[str]
    near_cues: frozenset[str]  # These deny only the next word: "no thai", not "no the north".
    paired_cues: frozenset[str]
    false_cues: frozenset[str]
    carriers: frozenset[str]
    conjunctions: frozenset[str]

    @property
    def triggers(self) -> frozenset[str]:
        """Every cue. A text that has none of these denies nothing."""
        return self.cues | self.near_cues | self.paired_cues

    def denies(self, clause: Sequence[str]) -> bool:
        """True if a mention is denied by `clause`, the tokens since the last punctuation."""
        for end in range(len(clause), 0, -1):
            word, pair = clause[end - 1], " ".join(clause[max(0, end - 2) : end])
            if pair in self.false_cues:
                return False
            if word in self.cues or pair in self.paired_cues:
                return True
            if word not in self.carriers:
                return word in self.near_cues and end == len(clause)
        return False

    def continues(self, between: Sequence[str]) -> bool:
        """True if a denial goes on to the next mention: "not thai or greek"."""
        links = [word for word in between if word not in self.carriers]
        return len(links) == 1 and links[0] in self.conjunctions


def _negation(**lists: str) -> Negation:
    words = {name: lists.get(name, "").split() for name in Negation.__annotations__}
    return Negation(**{n: frozenset(w.replace("_", " ") for w in words[n]) for n in words})


_LANGUAGES = {
    "en": _negation(
        cues="""not never nothing nowhere neither nor without except excluding besides avoid
        hate dislike dont doesnt didnt isnt arent wasnt wont cant cannot shouldnt wouldnt""",
        near_cues="no non less least",
        paired_cues="""anything_but anywhere_but everything_but everywhere_but something_but
        any_but all_but other_than rather_than instead_of apart_from allergic_to no_more
        no_longer""",
        false_cues="why_not at_least or_less",
        carriers="""a an the any anything anywhere something somewhere very too so that overly
        really super terribly particularly especially quite all at in on to for of from with as
        more much want wanna like need fancy feel prefer looking interested keen be is it have
        has eat go get use pay by mood fan stand afford food place restaurant
        this these those one think exactly""",
        conjunctions="or nor",
    ),
    "de": _negation(
        cues="""nicht nichts kein keine keinen keinem keiner keines ohne außer ausser weder
        statt anstatt""",
        near_cues="weniger",
        false_cues="warum_nicht",
        carriers="""zu so sehr allzu ganz besonders unbedingt im in am an der die das den dem
        ein eine mit""",
        conjunctions="oder noch",
    ),
    "it": _negation(
        cues="non niente nulla senza tranne eccetto né nessun nessuna",
        near_cues="meno",
        paired_cues="invece_di invece_del",
        false_cues="perché_non",
        carriers="""troppo molto così tanto di a al in nel nella il lo la un una è sia voglio
        vorrei che""",
        conjunctions="o né",
    ),
    "es": _negation(
        cues="nada nunca sin excepto salvo ni ningún ninguna",
        near_cues="no menos",
        paired_cues="no_quiero no_es no_sea no_muy no_tan no_demasiado no_el no_la vez_de lugar_de",
        false_cues="al_menos",
        carriers="muy tan demasiado de en a al el la lo los las un una algo que sea",
        conjunctions="o ni",
    ),
    "fr": _negation(
        cues="pas rien jamais sans sauf ni aucun aucune",
        near_cues="moins non",
        paired_cues="plutôt_que lieu_de lieu_du",
        false_cues="pourquoi_pas au_moins",
        carriers="trop très si aussi de du des à au en dans le la les un une celui celle",
        conjunctions="ou ni",
    ),
    "nl": _negation(
        cues="niet niets niks geen nooit zonder behalve noch",
        near_cues="minder",
        paired_cues="plaats_van",
        false_cues="waarom_niet",
        carriers="te zo erg heel al in op aan de het een die met",
        conjunctions="of noch",
    ),
    "pt": _negation(
        cues="nada nunca sem exceto nem nenhum nenhuma",
        near_cues="não menos",
        paired_cues="não_quero não_é não_seja não_muito não_tão não_gosto vez_de",
        false_cues="pelo_menos",
        carriers="muito tão demasiado de do da em no na o a os as um uma algo que seja",
        conjunctions="ou nem",
    ),
}
_UNKNOWN = _negation()


def negation_in(language: str) -> Negation:
    return _LANGUAGES.get(language, _UNKNOWN)
