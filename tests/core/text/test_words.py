import gzip
import json
from importlib.resources import files

from kgreport.core.text.words import COMMON, is_common, is_english


def test_looking_a_word_up_agrees_with_parsing_the_whole_dictionary():
    packed = files("spellchecker") / "resources" / "en.json.gz"
    counts = json.loads(gzip.decompress(packed.read_bytes()))

    assert all(map(is_english, counts)) and not any(map(is_english, ["", "zzzz", "구글", 'a"']))
    assert {word for word in counts if is_common(word)} == {w for w in counts if counts[w] > COMMON}
    assert 0.8 < COMMON / sum(counts.values()) * 100_000 < 1.25
