import numpy as np
import pytest

from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.run import Moment
from nnsim.engine.hopfield import text
from nnsim.engine.hopfield.settings import RecallSettings
from nnsim.engine.words.experiment import WordsExperiment, parse_words, verdict
from tests.formulas import assert_leads_back

NAMES = ("Newton", "Newyear", "Einstein", "Edison", "Darwin", "Maxwell", "Faraday", "Hopfield")


def settled(words, cue, bits=32, seed=0):
    experiment = WordsExperiment(words, cue, bits, RecallSettings(seed=seed))
    experiment.fast_forward("sweep", 100)
    return experiment


@pytest.mark.parametrize("words", [NAMES, NAMES[:3]])
@pytest.mark.parametrize(("cue", "word"), [("Newt", "Newton"), ("Newy", "Newyear"), ("Einstan", "Einstein")])
def test_the_three_cues_work_for_every_seed(words, cue, word):
    for seed in range(20):
        experiment = settled(words, cue, seed=seed)
        assert (experiment.outcome.kind, text.joined(experiment.letters)) == ("memory", word)


def test_chinese_words_return_from_half_their_characters():
    rng = np.random.default_rng(0)
    for _ in range(20):
        words = ["".join(map(chr, row)) for row in rng.integers(0x4E00, 0x9FA5, (10, 4))]
        assert [text.joined(settled(words, word[:2]).letters) for word in words] == words


def test_what_is_not_typed_is_unknown_and_capitals_do_not_matter():
    experiment = WordsExperiment(NAMES, "N?w")
    assert experiment.picture.any(axis=1).tolist() == [True, False, True, *[False] * 5]
    assert text.joined(experiment.letters) == "N?w?????"
    assert text.joined(settled(NAMES, "MAXW").letters) == "Maxwell"


def test_a_space_marks_the_end_of_a_word():
    assert text.joined(settled(("car", "carpet", "dog"), "car ").letters) == "car"


def test_lists_are_read_as_people_write_them():
    assert parse_words(" ice cream ,Tea\r\n\ntea；茶、cafe\u0301\tcafé") == ["ice cream", "Tea", "茶", "café"]


def test_an_ambiguous_or_foreign_cue_is_not_called_a_recall():
    assert "just as well" in str(verdict(settled(NAMES, "New")))
    assert "Recalled" not in str(verdict(settled(NAMES, "zzzz")))


def test_a_shifted_cue_is_realigned_only_when_that_helps():
    assert text.realigned("stein", NAMES) == "???stein"
    assert text.realigned("Enstein", NAMES) == "E?nstein"
    assert text.realigned("Einstan", NAMES) is None


def test_limits_are_named():
    with pytest.raises(Refusal, match="500 words"):
        WordsExperiment([str(number) for number in range(501)])
    with pytest.raises(Refusal, match="32 characters"):
        WordsExperiment(["x" * 33])


def test_explanations_add_up_and_speak_of_letters():
    experiment = WordsExperiment(NAMES, "Einstan")
    for position in range(0, 250, 23):
        experiment.go(Moment(position))
        for ref in assert_leads_back(
            experiment, None, ValueRef("field", 200), ValueRef("energy"), ValueRef.weight(3, 90)
        ):
            assert "pixel" not in str(experiment.explain(ref).sentence)
    assert str(experiment.explain(ValueRef("field", 33)).title).startswith("Letter 2, bit 2")
