"""How each column's numbers, dates and gaps are written, and what is asked when that is in doubt."""

from datetime import date

import numpy as np
import pytest

from nnsim.data.tables import dates
from nnsim.data.tables.ambiguities import ambiguities
from nnsim.data.tables.quantities import to_number
from nnsim.documents import files
from nnsim.documents.document import Document
from nnsim.engine.network.experiment import NetworkExperiment
from nnsim.studies import second_file
from tests.tables import csv_of, measurements, names, remedy_for, start_of, table_of

AREAS = np.random.default_rng(0).integers(300, 4000, 60)


def grouped(numbers, mark="."):
    return [f"{each:,}".replace(",", mark) for each in numbers]


@pytest.mark.parametrize(("separator", "mark"), [(";", "."), ("\t", "."), (";", ","), ("\t", ",")])
def test_thousands_are_known_by_the_sizes_of_their_neighbours(separator, mark):
    prices = AREAS[::-1] * 97 + 1000
    table = table_of(csv_of(separator, area=grouped(AREAS, mark), price=grouped(prices, mark)))
    assert [each.cells.numbers.tolist() for each in table.columns] == [AREAS.tolist(), prices.tolist()]
    other = remedy_for(table, "decimals or thousands").change(table)
    assert other.columns[1].cells.numbers[0] == prices[0] / 1000 and not ambiguities(other)


@pytest.mark.parametrize("cells", [["101.325", "99.871", "100", "98.125"], ["1.106", "2.345", "5", "3.125"]])
def test_three_decimals_beside_whole_numbers_of_their_own_size_stay_decimals(cells):
    table = table_of(csv_of(";", x=cells, kind="abab"))
    assert table.columns[0].cells.numbers.tolist() == list(map(float, cells))


def test_each_column_has_its_own_decimal_mark():
    table = table_of("a;b;kind\n1,5;0.25;p\n1.200,5;1.200;q\n3,25;7.5;p\n")
    assert [each.cells.numbers[1] for each in table.inputs] == [1200.5, 1.2] and not ambiguities(table)


def trained_on(text):
    """Saved and opened again, since the formats must be in the document."""
    document = Document.of(NetworkExperiment(start_of(table_of(text))))
    return files.decode(files.encode(document), "x").experiment.state.samples


def test_a_second_file_is_read_as_the_first_was():
    prices = [f"{each},50" for each in grouped(AREAS[::-1] * 97)]
    data = trained_on(
        csv_of(";", area=grouped(AREAS), depth=[f"{k % 7 + 1} cm" for k in range(60)], price=prices)
    )
    second = second_file.with_second(data, table_of("area;depth\n1.200;30 mm\n2.500;4\n")).second
    assert [each.cells.numbers.tolist() for each in second.inputs] == [[1200, 2500], [3, 4]]
    proven = second_file.with_second(data, table_of("area,depth\n1200.5,3\n2.500,4\n")).second
    assert proven.inputs[0].cells.numbers.tolist() == [1200.5, 2500]
    foreign = second_file.with_second(data, table_of('area,depth\n"1,200.5",3\n"2,500",4\n')).second
    assert foreign.inputs[0].cells.numbers.tolist() == [1200.5, 2500]


def test_percentages_keep_their_scale_between_a_csv_and_a_workbook():
    for first, second, expected in ((AREAS / 5000, "50%", 0.5), ([f"{k}%" for k in AREAS // 50], "0.5", 50)):
        data = trained_on(csv_of(x=first, y=AREAS % 17 / 4))
        asked = second_file.with_second(data, table_of(f"x,z\n{second},1\n{second},2\n")).second
        assert asked.inputs[0].cells.numbers[0] == expected


def test_a_second_file_inherits_decimal_points_too():
    data = trained_on(csv_of(";", x=AREAS / 10, y=AREAS % 17 / 4))
    assert second_file.with_second(data, table_of("x\n350\n1.200\n")).second.inputs[0].cells.numbers[1] == 1.2


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["41.2 mm", "5 cm", "7mm", "8"], [41.2, 50, 7, 8]),
        (["1,5 kg", "800 g", "2 KG", "3 kg"], [1.5, 0.8, 2, 3]),
        (["-3.5 °C", "20°C", "NA", "4 ℃"], [-3.5, 20, np.nan, 4]),
        (["85 m²", "120 m²", "60.5 m2", "70m²"], [85, 120, 60.5, 70]),
        (["1.5万", "8000", "2万", "3万"], [1.5, 0.8, 2, 3]),
        (["EUR 7,208", "(298)", "(1,131)", "US$ 5.5"], [7208, -298, -1131, 5.5]),
        (["$-1,939", "($5.50)", "-$3", "$25,060"], [-1939, -5.5, -3, 25060]),
    ],
)
def test_units_and_money(cells, values):
    column = table_of(csv_of(";", x=cells * 3, kind="ab" * 6)).inputs[0]
    np.testing.assert_allclose(column.cells.numbers[:4], values)
    assert column.kind == "number"


@pytest.mark.parametrize("cells", [["1st", "2nd", "3rd"], ["1A", "2B", "3C"], ["5 kg", "3 s", "2 m"]])
def test_codes_and_clashing_units_are_not_numbers(cells):
    assert table_of(csv_of(x=cells * 4, kind="ab" * 6)).columns[0].kind == "category"
    assert np.isnan(to_number("3 s", False, "kg"))


@pytest.mark.parametrize(
    "text",
    [
        "2023-04-05",
        "2023/4/5",
        "2023年4月5日",
        "20230405",
        "5.4.2023",
        "05/04/23",
        "5 Apr 2023",
        "05-Apr-23",
        "April 5th, 2023",
        "Wed, 5 April 2023",
    ],
)
def test_dates(text):
    assert dates.to_day(text, day_first=True) == date(2023, 4, 5).toordinal()
    assert dates.to_day(f"{text} 6:00 PM", day_first=True) == date(2023, 4, 5).toordinal() + 0.75


@pytest.mark.parametrize(
    "text", ["2023-04", "2023年4月", "Apr-23", "04/2023", "2023Q2", "04.2023", "abril 2023", "202304"]
)
def test_months(text):
    assert dates.to_time(text) == date(2023, 4, 1).toordinal() and np.isnan(dates.to_day(text))


@pytest.mark.parametrize("text", ["1.2.3", "2023-13-45", "18.00.00", "3-4", "12.5"])
def test_what_is_no_date(text):
    assert np.isnan(dates.to_time(text))


def test_the_order_of_day_and_month_is_proved_or_asked():
    def with_days(days):
        return table_of(
            csv_of(when=[f"{day:02}/{month:02}/2024" for day, month in days], **measurements(6, 2))
        )

    proved = with_days([(3, 1), (1, 4), (25, 2), (2, 3), (9, 9), (5, 1)])
    assert proved.columns[0].cells.times.argsort().tolist() == [0, 5, 2, 3, 1, 4] and not ambiguities(proved)
    doubtful = with_days([(3, 1), (1, 4), (11, 2), (2, 3), (9, 9), (5, 1)])
    changed = remedy_for(doubtful, "month first").change(doubtful)
    assert changed.columns[0].cells.times.argsort().tolist() == [0, 5, 2, 3, 1, 4]


@pytest.mark.parametrize(("code", "rows"), [(-200, [3, 9, 20]), (9999, [5]), (-99.9, [7]), (-1, [1, 2, 30])])
def test_a_gap_code_is_offered(code, rows):
    columns = measurements(40, 3)
    columns["a"][rows] = code
    table = table_of(csv_of(**columns))
    remedy = remedy_for(table, "mark a gap")
    changed = remedy.change(table)
    assert remedy.option == f"--gap {code}" and np.flatnonzero(changed.columns[0].gaps).tolist() == rows
    assert not ambiguities(changed) and not changed.columns[0].cells.odd_rows


def test_na_is_a_class_among_codes_and_is_asked_about_among_words():
    codes = table_of(csv_of(**measurements(30, 2), region=["EU", "NA", "APAC"] * 10))
    assert codes.targets[0].classes == ("APAC", "EU", "NA") and codes.labelled.all()
    assert remedy_for(codes, "NA").change(codes).labelled.sum() == 20
    words = table_of(csv_of(**measurements(30, 2), sex=["male", "NA", "female"] * 10))
    assert words.labelled.sum() == 20 and remedy_for(words, "Is it a class?").change(words).labelled.all()


@pytest.mark.parametrize("name", ["body mass index", "NO", "ID", "price index", "key", "sample"])
def test_a_measurement_is_an_input_whatever_its_name(name):
    columns = measurements(200, 2)
    assert name in names(
        table_of(csv_of(**{name: columns["a"], "b": columns["b"], "kind": "pq" * 100})).inputs
    )


def test_whole_measurements_are_inputs_too():
    counts = np.random.default_rng(0).permutation(300)[:30]
    assert names(table_of(csv_of(NO=counts, **measurements(30, 2))).inputs) == ["NO", "a"]
