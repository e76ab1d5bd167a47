"""Words that carry grammar rather than meaning, and so cannot name a value alone."""

from dstdict.lexicon.frequency import zipf

_ENGLISH = frozenset(
    """a about above after again all along also am an and any are as at be because been before being
    both but by can could did do does doing down each for from had has have having he her here
    hers him his how i if im in into is it its ive just may me might more most must my no nor
    not of off on only onto or other our out over per shall she should so some such than that
    thats the their them then there these they this those through to too under until up upon us
    very via was we were what when where whether which while who whom whose why will with would
    you your""".split()  # noqa: SIM905
)
_AS_COMMON_AS_GRAMMAR = 6.0  # Zipf frequency


def is_function_word(word: str, language: str) -> bool:
    if language == "en":
        return word in _ENGLISH
    return zipf(word, language) >= _AS_COMMON_AS_GRAMMAR
