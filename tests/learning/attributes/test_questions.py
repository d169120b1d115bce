import pytest

from etude.learning.attributes.questions import Lexicon
from etude.robot_config.errors import BadInput

LEXICON = Lexicon(["a", "b"], ["heavy", "red", "large", "soft", "not mine", "forest", "for"])


@pytest.mark.parametrize(
    ("phrases", "asked", "graded"),
    [
        (["not", "Heavy", "red"], {"heavy": False, "red": True}, None),
        (["not heavy"], {"heavy": False}, None),
        (["not mine", "forest"], {"not mine": True, "forest": True}, None),
        (["not", "not mine"], {"not mine": False}, None),
        (["heaviest"], {"heavy": True}, "heavy"),
        (["reddest", "not", "soft"], {"red": True, "soft": False}, "red"),
        (["largest"], {"large": True}, "large"),
        (["least", "soft"], {"soft": False}, "soft"),
    ],
)
def test_reads_not_and_degrees_but_never_splits_a_known_word(phrases, asked, graded):
    for task in LEXICON.search(["a", "b"], phrases):
        assert (task.asked, task.graded) == (asked, graded)


@pytest.mark.parametrize(
    ("phrases", "cause"),
    [
        (["red", "not"], "needs a word after it"),
        (["red", "not", "red"], "two different things"),
        (["heaviest", "softest"], "only one word"),
        (["not", "heaviest"], "can take one of"),
        (["not", "hevy"], "did you mean heavy"),
        ([""], "unknown word"),
    ],
)
def test_what_is_no_question_is_refused(phrases, cause):
    with pytest.raises(BadInput, match=cause):
        LEXICON.search(["a", "b"], phrases)


def test_where_any_word_will_do_a_superlative_is_of_a_learned_one():
    assert Lexicon([], [], learned=["shiny"]).search(["x", "y"], ["shiniest"])[0].graded == "shiny"
