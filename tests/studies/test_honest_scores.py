"""Splits that fit the data, the rivals beside a score, and amounts beyond the training range."""

import csv
import io

import numpy as np
import pytest
from sklearn import discriminant_analysis, linear_model

from nnsim.data.learning import linear, splits
from nnsim.data.learning.plan import Plan
from nnsim.data.learning.scores import scores_of
from nnsim.data.learning.split_choice import SplitChoice, other_splits
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.work import finish
from nnsim.engine.network import editing
from nnsim.studies import evaluation, prediction_files, proposal, report
from tests.tables import csv_of, measurements, names, remedy_for, start_of, table_of

ROWS = 120
SUBJECTS = np.arange(ROWS) // 4
LABELS = np.random.default_rng(1).choice(["ill", "well"], ROWS // 4)[SUBJECTS]
DAYS = np.datetime64("2022-11-20") + np.random.default_rng(2).permutation(ROWS) // 3
MONTHS = np.datetime64("2010-01") + np.arange(ROWS)
SHARES = {"test_share": 0.2, "validation_share": 0.1}


def table_with(**columns):
    return table_of(csv_of(**columns, **measurements(ROWS, 2), outcome=LABELS))


def all_splits(table):
    plan = Plan(**SHARES, **SplitChoice.of(proposal.propose_plan(table))._asdict())
    return [splits.by_shares(table, plan), *splits.by_folds(table, plan)]


@pytest.mark.parametrize(
    ("columns", "split", "by"),
    [
        ({"patient_id": SUBJECTS}, "groups", ["patient_id"]),
        ({"Specimen": SUBJECTS + 1}, "groups", ["Specimen"]),
        ({"患者": [f"张{each}" for each in SUBJECTS]}, "groups", ["患者"]),
        ({"who": [f"K-{each:03}" for each in np.arange(ROWS) % 20]}, "groups", ["who"]),
        ({"Patient": np.where(np.arange(ROWS) % 4, "", SUBJECTS.astype(str))}, "groups", ["Patient"]),
        ({"steel": [f"Q{195 + 35 * (each % 17)}" for each in range(ROWS)]}, "random", []),
        ({"Proband": SUBJECTS * 3}, "groups", ["Proband"]),
        ({"day": DAYS, "visit_id": np.arange(ROWS) % 40, "subject": SUBJECTS}, "groups", ["subject"]),
        ({"id": np.arange(ROWS), "picked": DAYS}, "time", ["picked"]),
        ({"born": DAYS[::-1], "seen": DAYS}, "time", ["seen"]),
        ({"when": MONTHS[::-1]}, "time", ["when"]),
        ({"年份": np.arange(1900, 1900 + ROWS)}, "time", ["年份"]),
        (
            {"year": 2010 + np.arange(ROWS) // 12, "month": np.arange(ROWS) % 12 + 1},
            "time",
            ["year", "month"],
        ),
        ({"year": 2007 + np.arange(ROWS) // 40}, "random", []),
        ({"row": np.arange(ROWS)}, "random", []),
        ({"subject": ["maths", "art", "music"] * 40}, "random", []),
        ({"name": [f"car of make {each}" for each in np.arange(ROWS) % 100]}, "random", []),
    ],
)
def test_the_split_fits_the_data(columns, split, by):
    table = table_with(**columns)
    plan = proposal.propose_plan(table)
    assert (plan.split, list(plan.split_by)) == (split, by)
    assert len(by) != 1 or by[0] not in names(table.inputs)


def test_an_id_and_the_copies_of_its_rows_stay_on_one_side():
    columns = measurements(ROWS, 4)
    for values in columns.values():
        values[[5, 50]] = values[0], values[6]
    table = table_of(csv_of(patient=SUBJECTS, **columns, outcome=LABELS))
    found = all_splits(table)
    for flags in (each for split in found for each in split):
        assert flags.any() and (flags == flags[SUBJECTS * 4]).all() and flags[0] == flags[5] == flags[50]
    assert (sum(each.testing for each in found[1:]) == 1).all()


def test_time_tests_after_validation_after_training_and_folds_walk_forward():
    shares, *folds = all_splits(table_with(picked=DAYS))
    for split in (shares, *folds):
        assert DAYS[~split.held_out].max() < DAYS[split.validating].min()
        assert DAYS[split.validating].max() < DAYS[split.testing].min()
    assert shares.testing.tolist() == (DAYS.max() - 8 < DAYS).tolist()
    assert [each.testing.sum() for each in folds] == [12] * 5
    assert np.diff([DAYS[each.testing].min() for each in folds]).astype(int).tolist() == [4] * 4


def test_a_copy_of_a_test_row_is_never_trained_on_however_early_it_is():
    columns = measurements(ROWS, 4)
    for values in columns.values():
        values[0] = values[-1]
    assert all_splits(table_of(csv_of(when=MONTHS, **columns, outcome=LABELS)))[0].testing[0]


def test_patients_with_random_diagnoses_score_near_chance():
    rng = np.random.default_rng(0)
    people = np.arange(320) // 8
    columns = {f"m{k}": (rng.normal(size=40)[people] + rng.normal(0, 0.1, 320)).round(3) for k in range(10)}
    table = table_of(csv_of(patient=people, **columns, diagnosis=rng.choice(["ill", "well"], 40)[people]))
    honest, flattered = (start_of(table, **each) for each in ({}, SplitChoice()._asdict()))
    assert finish(evaluation.cross_validate(honest))[0].figure < 0.7
    assert finish(evaluation.cross_validate(flattered))[0].figure > 0.95
    assert "may be too good" in str(report.split_reason(flattered.samples))


def test_random_walks_are_not_predictable():
    walks = np.random.default_rng(0).normal(size=(6, 500)).cumsum(axis=1).round(3)
    table = table_of(
        csv_of(date=np.datetime64("2020-01-01") + np.arange(500), **dict(zip("abcdef", walks, strict=True)))
    )
    state = finish(evaluation.train(start_of(table)))
    assert state.samples.testing.tolist() == list(range(400, 500))
    assert scores_of(state.network, state.samples, state.samples.testing)[0].figure < 0.1


def test_other_columns_are_offered_and_one_that_parts_nothing_is_refused():
    table = table_with(site=list("pqr") * 40, batch=["z"] * ROWS)
    assert other_splits(table) == [SplitChoice("groups", ("site",))]
    with pytest.raises(Refusal, match="one side"):
        start_of(table, split="groups", split_by=("batch",))
    with pytest.raises(Refusal, match="dates or numbers"):
        start_of(table, split="time", split_by=("site",))


@pytest.mark.parametrize("seed", range(4))
def test_a_short_random_walk_earns_nothing_from_the_level_that_it_has_reached(seed):
    walks = np.random.default_rng(seed).normal(size=(4, ROWS)).cumsum(axis=1).round(3)
    state = start_of(table_of(csv_of(when=MONTHS, **dict(zip("abcd", walks, strict=True)))))
    assert finish(evaluation.cross_validate(editing.configure(state, epoch_limit=60)))[0].figure < 0


def test_a_date_that_carries_a_trend_is_offered_as_an_input():
    price = measurements(44, 1)["a"]
    days, sales = np.datetime64("2020-01-01") + 7 * np.arange(44), 200 + 5 * np.arange(44) - 3 * price
    table = table_of(csv_of(date=days, price=price, sales=[*sales[:40].round(1), *[""] * 4]))
    remedy = remedy_for(table, "no input explains")
    predictions = finish(evaluation.predict(start_of(remedy.change(table))))
    assert predictions.answers[0].values == pytest.approx(sales[40:], rel=0.03)
    assert remedy.option == "--input date" and "date" in predictions.columns_outside(0)


def test_the_linear_rivals_match_scikit_learn():
    rng = np.random.default_rng(0)
    x, codes = rng.normal(size=(60, 7)), np.arange(60) % 3
    t = x[:, :1] + rng.normal(size=(60, 1))
    expected = linear_model.RidgeCV(linear.PENALTIES).fit(x, t[:, 0]).predict(x)
    np.testing.assert_allclose(linear.ridge(x, t).predict(x.T)[0], expected)
    x += codes[:, None]
    rival = discriminant_analysis.LinearDiscriminantAnalysis("lsqr", shrinkage=7 / 67)
    expected = rival.fit(x, codes).decision_function(x)
    np.testing.assert_allclose(linear.discriminant(x, np.eye(3)[codes]).predict(x.T).T, expected, atol=1e-6)
    lone = linear.discriminant(x, 1.0 * (codes[:, None] == 2)).predict(x.T)[0]
    assert (lone >= 0.5).tolist() == rival.fit(x, codes == 2).predict(x).tolist()


def test_the_network_beats_the_linear_rival_where_no_line_will_do():
    a, b = measurements(200, 2).values()
    state = start_of(table_of(csv_of(a=a, b=b, kind=1 * ((a > 10) == (b > 10)))), folds=2)
    (score,) = finish(evaluation.cross_validate(state))
    assert score.figure > 0.85 and 0.35 < score.linear_figure < 0.65


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_trend_carries_on_and_rows_beyond_the_range_are_marked(seed):
    rng, t = np.random.default_rng(seed), np.array([*range(18), 19, 22, 9])
    staff, area = (
        (20 + 3 * t + rng.normal(size=21)).round(1),
        (1 + t**2 / 90 + rng.normal(0, 0.1, 21)).round(2),
    )
    made, sold = 310 * staff + 2500 * area, 90 * staff + 4000 * area
    targets = {name: [*values[:18].round(), "", "", ""] for name, values in (("made", made), ("sold", sold))}
    state = start_of(table_of(csv_of(year=range(2001, 2022), staff=staff, area=area, **targets)), seed)
    content = prediction_files.predictions_file(finish(evaluation.predict(state)))
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["year"] for row in rows] == ["2019", "2020", "2021"]
    assert [float(row["prediction: made"]) for row in rows] == pytest.approx(made[18:], rel=0.03)
    assert [float(row["prediction: sold"]) for row in rows] == pytest.approx(sold[18:], rel=0.03)
    assert [row[prediction_files.OUTSIDE] for row in rows] == ["staff, area", "staff, area", ""]


def test_the_direct_path_outlives_a_change_of_columns():
    table = table_of(csv_of(**measurements(30, 4)))
    state = editing.configure(start_of(table), rate=0.3)
    revised = finish(proposal.revise(state, table.with_columns([0], role="ignored"), state.samples.plan))
    assert revised.settings.rate == 0.3 and revised.network.wiring.blocks[-1].shape == (1, 2 + 8)
