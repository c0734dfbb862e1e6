"""Workbooks, .mat, ARFF and LIBSVM files, tables on their side, and tables past the limit."""

import io

import numpy as np
import openpyxl
import pytest
import scipy.io

from nnsim.data.tables import source
from nnsim.data.tables.layout import Layout
from nnsim.data.tables.reading import read
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.work import finish
from nnsim.studies import proposal
from tests.tables import csv_of, flowers, measurements, names, reading_of, said_about, table_of

X = np.random.default_rng(0).normal(size=(24, 5)).round(3)
Y = (X[:, :1] * X[:, 1:2]).round(3)


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def matlab(**variables):
    scipy.io.savemat(content := io.BytesIO(), variables, do_compression=True)
    return content.getvalue()


def numbers(columns):
    return np.column_stack([each.cells.numbers for each in columns])


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_hidden_sheets_are_passed_over(state):
    book = openpyxl.Workbook()
    for sheet, rows in ((book.active, 5), (book.create_sheet("Shown"), 9)):
        for line in flowers(rows).split():
            sheet.append(line.split(","))
    book.active.sheet_state, book.active = state, 1
    found = reading_of(saved(book))
    assert (len(found.table), found.sheets) == (9, ["Shown"])


def test_a_merged_cell_belongs_to_every_row_that_it_spans():
    book = openpyxl.Workbook()
    for row in [[], [None, "A title"], [None, "a", "b", "class"], *([None, *each[:2]] for each in X)]:
        book.active.append(list(row))
    book.active["D4"], book.active["D16"] = "p", "q"
    for cells in ("B2:D2", "D4:D15", "D16:D27"):
        book.active.merge_cells(cells)
    table = table_of(saved(book))
    assert (
        list(table.by_name) == ["a", "b", "class"] and table.targets[0].values.tolist() == [0] * 12 + [1] * 12
    )


def test_a_point_in_a_workbook_is_a_decimal_point():
    book = openpyxl.Workbook()
    for row in [("a", "kind"), (1.106, "p"), (548, "q"), (2.498, "p"), (920, "q")]:
        book.active.append(row)
    assert table_of(saved(book)).inputs[0].cells.numbers[0] == 1.106


@pytest.mark.parametrize(
    "variables",
    [
        {"X": X[:20], "Y": Y[:20], "new_X": X[20:], "rate": 0.1},
        {"P": X[:20].T, "T": Y[:20].T, "P_test": X[20:].T},
        {"data": {"inputs": X[:20], "targets": Y[:20].T, "test_inputs": X[20:]}},
    ],
)
def test_matlab_variables_become_inputs_targets_and_rows_to_predict(variables):
    table = table_of(matlab(**variables))
    np.testing.assert_equal(numbers(table.inputs), X)
    np.testing.assert_equal(table.targets[0].values, np.r_[Y[:20, 0], [np.nan] * 4])


@pytest.mark.parametrize("turned", [False, True])
def test_a_lone_matrix_is_a_table(turned):
    whole = np.c_[X, Y]
    np.testing.assert_equal(numbers(table_of(matlab(data=whole.T if turned else whole)).columns), whole)


def test_matlab_classes_may_be_rows_of_0_and_1_or_words():
    one_hot = table_of(matlab(x=X.T, t=np.eye(3)[np.arange(24) % 3].T))
    words = table_of(matlab(meas=X, species=np.array([["finance"], ["art"]] * 12, dtype=object)))
    assert (one_hot.targets[0].classes, words.targets[0].classes) == (("t1", "t2", "t3"), ("art", "finance"))


def test_arff_declares_names_categories_and_dates():
    rows = "".join(f"{k}.5,{k % 3},2024-01-{k + 1:02},'a {k % 2}'\n" for k in range(9))
    table = table_of(
        "% x, y, z, w\n@relation 'r'\n@attribute 'leaf size' numeric\n@attribute site {0,1,2}\n"
        f"@attribute seen date 'yyyy-MM-dd'\n@attribute kind {{'a 0','a 1'}}\n@data\n{rows}?,1,?,?\n"
    )
    assert [(each.name, each.kind) for each in table.inputs] == [
        ("leaf size", "number"),
        ("site", "category"),
    ]
    assert table.targets[0].classes == ("a 0", "a 1") and table.labelled.tolist() == [True] * 9 + [False]
    assert proposal.propose_plan(table).split == "time"


def test_libsvm_leaves_out_its_zeros():
    table = table_of("+1 1:0.5 3:-2\n-1 2:1.5 3:4 # a note\n+1 1:2\n-1\n")
    assert numbers(table.inputs).tolist() == [[0.5, 0, -2], [0, 1.5, 4], [2, 0, 0], [0, 0, 0]]
    assert table.targets[0].values.tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (matlab(cube=np.zeros((2, 2, 2))), "-v7"),
        (matlab(X=X)[:200], "could not be read"),
        (matlab(rate=0.1), "holds no matrix"),
        ("@relation r\n@attribute a numeric\n@attribute b {p,q}\n@data\n1,z\n", "not sound ARFF: .* z "),
        ("@relation r\n@attribute a blob\n", "not sound ARFF"),
        ("1 1:2 2:3\n" * 200 + "1 2;3\n", "Line 201 .* LIBSVM"),
        ("1 1:2 99999999:3\n", "columns, and the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 22 else "",
)
def test_refusals(content, cause):
    with pytest.raises(Refusal, match=cause):
        table_of(content)


def on_its_side(text):
    return "\n".join(map(",".join, zip(*(line.split(",") for line in text.split()), strict=True)))


@pytest.mark.parametrize(
    "columns",
    [
        {"year": range(2001, 2016), **measurements(15, 3)},
        {
            "name": [f"plot{k}" for k in range(15)],
            "rain": X[:15, 0] + 900,
            "sun": X[:15, 1] + 9,
            "crop": Y[:15, 0],
        },
        {
            "id": [f"S{k}" for k in range(8)],
            "group": "pqpqpqpq",
            **{f"g{k}": X[k : k + 8, 0] for k in range(12)},
        },
    ],
)
def test_samples_in_columns_read_like_samples_in_rows(columns):
    upright, found = table_of(csv_of(**columns)), reading_of(on_its_side(csv_of(**columns)))
    assert names(found.table.inputs) == names(upright.inputs) and "Each column" in said_about(found)
    np.testing.assert_equal(found.table.targets[0].values, upright.targets[0].values)


def test_a_few_long_rows_are_asked_about():
    text = on_its_side(csv_of(header=False, **measurements(20, 3)))
    found = reading_of(text)
    assert len(found.table) == 3 and len(table_of(text, **found.remarks[0].remedy.layout)) == 20


def test_a_table_past_the_limit_is_offered_by_its_first_rows(monkeypatch):
    monkeypatch.setattr(source, "MOST_CELLS", 100)
    with pytest.raises(source.TooManyRows) as refusal:
        table_of(flowers(60))
    found = reading_of(flowers(60), rows=refusal.value.rows)
    assert len(found.table) == 20 and "first 20 rows" in said_about(found)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_so_is_a_file_past_the_limit(monkeypatch, tmp_path, encoding):
    monkeypatch.setattr(source, "LARGEST_FILE", 1001)
    (path := tmp_path / "long.csv").write_text(flowers(90), encoding)
    with pytest.raises(source.TooManyRows) as refusal:
        finish(read(source.Source.at(path), Layout()))
    table = finish(read(source.Source.at(path), Layout(rows=refusal.value.rows))).table
    assert len(table) > 10 and table.targets[0].classes == ("short", "tall") and table.labelled.all()
