"""Which language a question is in. Questions are too short for a statistical detector."""

import re
import unicodedata

from kgreport.core.shipped import beside
from kgreport.core.text.names import fold

_SCRIPTS = {"Korean": "[가-힣]", "Japanese": "[ぁ-ヿ]", "Chinese": "[一-鿿]", "Russian": "[а-я]"}
_WORDS = {
    None: "the is are what who how which why of and does did has any for with to was",
    "German": "der die das ist sind wie wer wo warum welche und von hat gibt fur sich aktie",
    "Portuguese": "o os qual quais quem quanto quantos quantas sao que da dos em uma sobre por",
    "Spanish": "el los las cual cuales quien cuanto cuantas son es que del una sobre por",
    "French": "le les quel quelle quels qui combien sont est que du des une sur pourquoi",
    "Italian": "il gli quale quali chi quanto sono che della di una perche",
}


def language_of(question: str) -> str | None:
    """None for English."""
    for name, letters in _SCRIPTS.items():
        if re.search(letters, question):
            return name
    words = set(fold(question).split())
    return max(_WORDS, key=lambda name: len(words.intersection(_WORDS[name].split())))


def in_english(text: str, language: str | None) -> str:
    """Word by word, as far as `foreign.toml` goes."""
    tables = beside(__file__, "foreign.toml")
    text = re.sub(r"(?<=[a-z\d])(?=[가-힣])(?![년분])", " ", unicodedata.normalize("NFC", text))
    for name, table in tables.items():
        for english, forms in table.items() if name == language else ():
            text = (
                re.sub(rf"(?i)(?<!\w)(?:{forms})(?!\w)", f" {english} ", text) if english else text
            )
    idle = "|".join(tables.get(language or "", {}).get("", "(?!)").split())
    return re.sub(rf"(?i)(?<!\w)(?:{idle})(?!\w)", " ", text)
