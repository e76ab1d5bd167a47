from dstdict.lexicon.numbers import number_forms


def test_a_language_that_cannot_spell_every_number_still_spells_the_others():
    assert "3" in number_forms("три", "ru")
