import pytest
from spellchecker import SpellChecker

from kgreport.core.text.words import COMMON, is_common, is_english


@pytest.mark.parametrize(
    "word, english, common",
    [
        ("Apple", True, True),
        ("Toyota", True, False),
        ("zzzz", False, False),
        ("구글", False, False),
    ],
)
def test_a_word_is_unknown_rare_or_common(word, english, common):
    assert (is_english(word), is_common(word)) == (english, common)


def test_common_means_about_one_word_in_a_hundred_thousand():
    assert 0.8 < COMMON / SpellChecker().word_frequency.total_words * 100_000 < 1.25
