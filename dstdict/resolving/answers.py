"""An answer taken apart: its clauses, and the words in them that can choose a value."""

from collections.abc import Iterable, Iterator, Sequence

from dstdict.languages.answers import Wording
from dstdict.lexicon.numbers import digits_by_word
from dstdict.model.tokens import CLAUSE_END, Token, located_tokens

Span = tuple[int, int]


class Answer:
    def __init__(self, text: str, language: str, wording: Wording) -> None:
        self.text, self._language, self._wording = text, language, wording
        self.clauses: list[list[Token]] = []
        done = 0
        for token in located_tokens(text):
            if not self.clauses or CLAUSE_END.search(text, done, token.start):
                self.clauses.append([])
            self.clauses[-1].append(token)
            done = token.end
        self.words = [word for clause in self.clauses for word in clause]

    def core(self, without: Iterable[Span] = ()) -> list[list[str]]:
        """List the clauses that say something, with no filler at their ends.

        "No, um, I'd like something by the sea, please" gives `[["by", "the", "sea"]]`.
        """
        gone = {place for start, end in without for place in range(start, end)}
        kept = ([w.key for w in clause if w.start not in gone] for clause in self.clauses)
        said = [words for words in (trimmed(clause, self._wording) for clause in kept) if words]
        replies = self._wording.yes | self._wording.no
        return [words for words in said if " ".join(words) not in replies] or said

    def content(self, without: Iterable[Span] = ()) -> list[str]:
        """List the words that are no filler, wherever they stand."""
        return [w for clause in self.core(without) for w in clause if w not in self._wording.filler]

    def places_of(self, keys: Iterable[str]) -> Iterator[Span]:
        """Yield each place where one of these phrases stands."""
        said = [word.key for word in self.words]
        padded = f" {' '.join(said)} "
        for parts in (key.split() for key in keys if f" {key} " in padded):
            for first in range(len(said)):
                if said[first : first + len(parts)] == parts:
                    yield self.words[first].start, self.words[first + len(parts) - 1].end

    def pronouns(self) -> Iterator[Span]:
        """Yield each "one" that is no number, as in "that one" and "the big one"."""
        for clause in self.clauses:
            for place, word in enumerate(clause):
                before = {other.key for other in clause[max(0, place - 4) : place]}
                if word.key in self._wording.pronoun and before & self._wording.pointers:
                    yield word.start, word.end

    def numbers(self) -> Iterator[tuple[Span, str]]:
        """Yield each number that is written in words, with its digits. "twenty one" is one."""
        digits, pronouns = digits_by_word(self._language), set(self.pronouns())
        for clause in self.clauses:
            place = 0
            while place < len(clause):
                pair = clause[place : place + 2]
                run = pair if " ".join(word.key for word in pair) in digits else pair[:1]
                span, key = (run[0].start, run[-1].end), " ".join(word.key for word in run)
                if key in digits and span not in pronouns:
                    yield span, digits[key]
                place += len(run)

    def in_digits(self) -> "Answer":
        """Return the same answer, with "studio three" written as "studio 3"."""
        text = self.text
        for (start, end), digits in reversed(list(self.numbers())):
            text = text[:start] + digits + text[end:]
        return self if text == self.text else Answer(text, self._language, self._wording)


def trimmed(words: Sequence[str], wording: Wording) -> list[str]:
    """Take the filler off both ends."""
    said = [place for place, word in enumerate(words) if word not in wording.filler]
    return list(words[said[0] : said[-1] + 1]) if said else []


def is_within(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def is_form_of(word: str, stem: str) -> bool:
    """True for "price", "prices" and "priced", but not for "pricey"."""
    return word == stem or (len(stem) > 3 and word[:-1] == stem and word[-1] in "sdn")
