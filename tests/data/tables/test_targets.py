"""Which columns are taken for the targets, and which are left out for giving them away."""

import csv
import io

import numpy as np
import pytest
from sklearn import datasets

from nnsim.data.tables import roles
from nnsim.engine.core.work import finish
from nnsim.studies import evaluation, prediction_files, proposal, second_file
from tests.tables import csv_of, measurements, names, reading_of, said_about, start_of, table_of

ROWS = 60
A, B, C, D, E = measurements(ROWS, 5).values()
CODES = np.arange(ROWS) % 3
ONE_HOT = dict(zip(("red", "green", "blue"), np.eye(3, dtype=int)[CODES].T, strict=True))


def unfinished(values, count=4):
    return [*values[:-count], *[""] * count]


def reasons(table):
    return {each.name: each.reason for each in table.columns if each.role == "ignored"}


@pytest.mark.parametrize(
    ("columns", "targets"),
    [
        ({"X1": A, "X2": B, "X3": C, "Y1": D, "Y2": E}, ["Y1", "Y2"]),
        ({"target_a": D, "target_b": E, "p": A, "q": B}, ["target_a", "target_b"]),
        ({"sugar": unfinished(D), "acid": unfinished(E), "p": A, "q": B}, ["sugar", "acid"]),
        ({"p": A, "q": B, "r": C, "u": unfinished(D, 1), "v": unfinished(E, 1)}, ["u", "v"]),
        ({"price": A, "sales": unfinished(D), "q": B}, ["sales"]),
        ({"x1": A, "y1": B, "x2": C, "y2": D, "area": E}, ["area"]),
        ({"batch": list("PQR" * 20), "p": A, "q": B, "strength": A + B}, ["strength"]),
        ({"kind": list("PQR" * 20), "p": A + 5 * CODES, "q": B, "r": C}, ["kind"]),
        ({**ONE_HOT, "p": A + 5 * CODES, "q": B}, ["red / green / blue"]),
        ({"p": A, "q": B, "cost": A + B, **{f"site_{k}": each for k, each in ONE_HOT.items()}}, ["cost"]),
        (
            {
                "year": 2020 + np.arange(ROWS) // 30,
                "month": np.arange(ROWS) // 3 % 10 + 1,
                "day": CODES + 1,
                "p": A,
                "q": B,
            },
            ["q"],
        ),
        ({"region_id": CODES, "p": A, "price": B}, ["price"]),
        ({"p": A, "smoker": CODES % 2, **ONE_HOT}, ["red / green / blue"]),
    ],
)
def test_guesses(columns, targets):
    table = table_of(csv_of(**columns))
    assert names(table.targets) == targets and table.guessed and not reasons(table)


@pytest.mark.parametrize("order", [slice(None), np.argsort(CODES, kind="stable")])
@pytest.mark.parametrize("cells", [("0", "1"), ("-1", "1"), ("False", "True")])
def test_columns_of_0_and_1_are_one_target(cells, order):
    ones = {name: np.array(cells)[column][order] for name, column in ONE_HOT.items()}
    table = table_of(csv_of(p=(A + 9 * CODES)[order], q=B, **ones))
    (target,) = table.targets
    assert target.classes == tuple(ONE_HOT) and target.values.tolist() == CODES[order].tolist()
    assert start_of(table).network.wiring.layers[-1].activation == "softmax"
    assert reasons(roles.with_targets(table, [4])) == {"red": "disguise", "green": "disguise"}
    assert len(roles.with_targets(table, [0]).inputs) == 4


def test_a_wrong_guess_returns_to_the_inputs_but_a_sibling_does_not():
    lone = roles.with_targets(table_of(csv_of(p=A, q=B, grade=CODES)), [0])
    assert [(each.name, each.kind) for each in lone.inputs] == [("q", "number"), ("grade", "number")]
    assert not lone.guessed
    pair = table_of(csv_of(X1=A, X2=B, Y1=D, Y2=E))
    first = roles.with_targets(pair, [2])
    assert (reasons(first), reasons(roles.with_targets(first, [3]))) == ({"Y2": "sibling"}, {"Y1": "sibling"})
    assert names(roles.with_role(first, [3], "target").targets) == ["Y1", "Y2"]


PRICES = np.random.default_rng(3).uniform(100, 9000, ROWS)


@pytest.mark.parametrize(
    ("twins", "target"),
    [
        ({"twin": np.array(["no", "maybe", "yes"])[CODES]}, CODES),
        ({"twin": unfinished(CODES * 7.5)}, np.array(list("xzq"))[CODES]),
        (ONE_HOT, CODES),
        ({"twin": (PRICES * 0.92).round(2)}, PRICES.round(2)),
        ({"twin": (32 - PRICES * 1.8).round(0)}, PRICES.round(1)),
        ({"twin": [f"{each / 7.1:.4g}" for each in PRICES]}, PRICES.round(2)),
        ({"twin": PRICES / 3}, PRICES),
    ],
)
def test_the_target_in_disguise_is_left_out(twins, target):
    found = reading_of(csv_of(p=A, **twins, q=B, target=target))
    assert reasons(found.table) == dict.fromkeys(twins, "disguise") and "in disguise" in said_about(found)
    assert not reasons(roles.with_targets(found.table, [0]))


@pytest.mark.parametrize(
    ("column", "target"),
    [
        ((PRICES + A - 10).round(2), PRICES.round(2)),
        (np.arange(ROWS) % 30, (12 * (np.arange(ROWS) % 30) + (A - 10) / 3).round(3)),
        (np.log(PRICES).round(4), PRICES.round(2)),
        (1 * (PRICES > 4000), PRICES.round(2)),
        (1 * (CODES == 0), CODES),
    ],
)
def test_a_column_that_merely_predicts_well_stays(column, target):
    assert not reasons(table_of(csv_of(p=A, good=column, target=target)))


@pytest.mark.parametrize("target", range(5))
def test_iris_keeps_all_its_measurements(target):
    inputs, classes = datasets.load_iris(return_X_y=True)
    table = table_of(csv_of(**dict(zip("abcd", inputs.T, strict=True)), species=classes))
    assert len(roles.with_targets(table, [target]).inputs) == 4


def test_a_lone_input_stays_since_the_rule_is_then_what_is_learnt():
    found = reading_of(csv_of(celsius=A, fahrenheit=(A * 1.8 + 32).round(3)))
    assert names(found.table.inputs) == ["celsius"] and "gives the answer away" in said_about(found)


def test_one_band_of_a_spectrum_stays_if_the_rows_to_predict_have_it():
    assert not reasons(table_of(csv_of(acid=unfinished((B * 0.3).round(2)), band1=A, band2=B, band3=C)))


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("chosen", [False, True])
@pytest.mark.parametrize("paper", [0, 255])
def test_a_label_beside_pixels(first, chosen, paper):
    pixels, labels = (each[:80] for each in datasets.load_digits(return_X_y=True))
    pixels = np.abs(paper - 15 * pixels)
    rows = np.c_[labels, pixels] if first else np.c_[pixels, labels]
    table, rank = table_of("\n".join(",".join(f"{cell:g}" for cell in row) for row in rows)), 64 * (not first)
    table = roles.with_targets(roles.with_targets(table, [20]), [rank]) if chosen else table
    assert table.target_ranks == [rank] and proposal.propose_plan(table).picture == 8
    assert table.targets[0].values.tolist() == labels.tolist()


def test_an_amount_and_classes_are_learnt_marked_and_exported_together():
    columns = {"p": A, "q": B, "size": (A + B).round(2), "kind": np.where(A > 10, "long", "short")}
    table = roles.with_targets(table_of(csv_of(**columns)), [2, 3])
    state = start_of(table, folds=2)
    size, kind = finish(evaluation.cross_validate(state))
    assert (size.target, kind.target) == ("size", "kind") and size.figure > 0.95 and kind.figure > 0.85
    data = second_file.with_second(state.samples, table_of("q,p\n10,12.5\n10,7.5\n"))
    data = second_file.with_answers(data, table_of("kind,size\nlong,22.5\nlong,17.5\n"))
    predictions = finish(evaluation.predict(proposal.untrained(state, data)))
    assert [round(each.figure, 1) for each in second_file.score_answers(data, predictions)] == [1, 0.5]
    rows = list(
        csv.DictReader(io.StringIO(prediction_files.predictions_file(predictions).decode("utf-8-sig")))
    )
    assert [row["prediction: kind"] for row in rows] == ["long", "short"]
    assert float(rows[0]["prediction: size"]) == pytest.approx(22.5, rel=0.02)
