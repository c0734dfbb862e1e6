import pytest

from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.numerals import fixed, parse_number, significant


@pytest.mark.parametrize(
    ("text", "value"),
    [("1/3", 1 / 3), ("0,5", 0.5), (" −2 ", -2), ("1e-3", 0.001), ("０。５", 0.5), ("-1/4", -0.25)],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert parse_number(text) == value


def test_a_whole_number_may_group_its_thousands():
    assert parse_number("5,000", whole=True) == 5000


@pytest.mark.parametrize("text", ["", "abc", "1/0", "nan", "inf", "1e99", "1,2,3", "__import__('os')"])
def test_other_text_is_refused(text):
    with pytest.raises(Refusal):
        parse_number(text)


def test_numbers_are_written_shortly():
    assert [significant(each) for each in (-0.0, -0.59327, 12345.6, 1.5e-7)] == [
        "0",
        "−0.5933",
        "12346",
        "1.5×10⁻⁷",
    ]
    assert [fixed(each) for each in (1.0, -0.001, 0.126, 2e9)] == ["1", "0.00", "0.13", "2×10⁹"]
