import pytest

from nnsim.engine.core.messages import Refusal
from nnsim.studies.lists import OtherData, read_places, read_words

PLACES = [[565.5, 575], [25, 185], [345, 750], [945, 685]]


def lines(form):
    return "".join(form.format(n=n, x=x, y=y) + "\n" for n, (x, y) in enumerate(PLACES, start=1))


FORMS = {
    "bare": lines("{x} {y}"),
    "numbered": lines("{n},{x},{y}"),
    "named cities, decimal commas": "town;east;north\n" + lines("T{n};{x};{y}").replace(".", ","),
    "latitude first": "城市,纬度,经度,人口\n" + lines("城{n},{y},{x},{n}00"),
    "as exported": "city,x,y,stop\n" + lines("C{n},{x},{y},{n}"),
    "TSPLIB": "NAME: four\nTYPE: TSP\nDIMENSION : 4\nNODE_COORD_SECTION\n" + lines("{n} {x} {y}") + "EOF\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_coordinates_as_people_save_them(form, tmp_path):
    (path := tmp_path / "cities.txt").write_text(FORMS[form], "gbk")
    assert read_places(path).tolist() == PLACES


@pytest.mark.parametrize(
    ("text", "cause"), [(lines("{x},{y},{x}"), "two columns"), (lines("{x},{y}") + "3,?\n", "Row 5")]
)
def test_doubtful_coordinates_are_refused(text, cause, tmp_path):
    (path := tmp_path / "cities.csv").write_text(text)
    with pytest.raises(Refusal, match=cause):
        read_places(path)


@pytest.mark.parametrize("encoding", ["utf_8_sig", "utf_16", "gbk"])
def test_words_in_any_encoding(encoding, tmp_path):
    (path := tmp_path / "words.txt").write_text("牛顿\r\n\r\n爱因斯坦，New York\r\n", encoding)
    assert read_words(path) == ["牛顿", "爱因斯坦", "New York"]


def test_a_table_of_numbers_is_no_word_list(tmp_path):
    (path := tmp_path / "table.csv").write_text(lines("{x},{y},a"))
    with pytest.raises(OtherData):
        read_words(path)
