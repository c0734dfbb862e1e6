import csv
import io
from dataclasses import replace
from itertools import product

import msgspec
import numpy as np
import openpyxl
import pytest
from sklearn import decomposition, metrics, preprocessing

from nnsim.data.learning import plan, splits
from nnsim.data.learning.scores import Score, principal_components_error, scores_of
from nnsim.documents import files
from nnsim.documents.document import Document
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.run import Moment
from nnsim.engine.core.work import finish
from nnsim.engine.network import editing
from nnsim.engine.network.experiment import Ending, NetworkExperiment
from nnsim.studies import evaluation, prediction_files, proposal, report, second_file
from tests.tables import flowers, numbers_csv, start_of, table_of

SHARES = {"test_share": 0.2, "validation_share": 0.2}


def noise(rows, columns):
    rng = np.random.default_rng(0)
    return table_of(numbers_csv(rng.normal(size=(rows, columns)), rng.permutation(rows) % 2))


def test_shares_and_folds_are_stratified():
    table = table_of(flowers(150))
    data = start_of(table, **SHARES).samples
    for samples in (data.testing, data.validation):
        assert np.bincount(table.targets[0].values.astype(int)[samples]).tolist() == [20, 10]
    tested = np.array([each.held_out & ~each.validating for each in splits.by_folds(table, data.plan)])
    assert (tested.sum(axis=0) == 1).all() and (tested @ table.targets[0].values.astype(int) == 10).all()


def test_the_preparation_knows_nothing_of_held_out_rows():
    table = noise(60, 8)
    data = start_of(table, keep=3, **SHARES).samples
    for rank, row in product(range(8), np.flatnonzero(data.held_out)):
        table = table.with_text(rank, [row], f"99{row}" if rank % 2 else "")
    assert start_of(table, keep=3, **SHARES).samples.preparation == data.preparation


def test_scaling_gaps_and_categories():
    table = table_of(flowers(40)).with_text(1, [0], "?")
    data = start_of(table).samples
    lengths = table.columns[1].cells.numbers
    filled = np.where(np.isnan(lengths), np.nanmedian(lengths), lengths)
    np.testing.assert_allclose(data.inputs[:, 0], preprocessing.scale(filled))
    np.testing.assert_equal(
        data.inputs[:, 2:],
        preprocessing.label_binarize(table.columns[3].cells.texts, classes=["blue", "pink", "red"]),
    )


def test_figures_match_scikit_learn():
    rng = np.random.default_rng(1)
    actual, predicted = rng.integers(3, size=(2, 50))
    score = Score(tuple("abc"), np.arange(50), actual, predicted, np.zeros(50))
    np.testing.assert_equal(score.confusion, metrics.confusion_matrix(actual, predicted))
    assert score.figure == metrics.accuracy_score(actual, predicted)
    assert score.sensitivity(1) == metrics.recall_score(actual == 1, predicted == 1)
    assert score.specificity(1) == metrics.recall_score(actual != 1, predicted != 1)
    assert replace(score, classes=()).figure == pytest.approx(metrics.r2_score(actual, predicted))
    data = start_of(noise(60, 8), **SHARES).samples
    fitted, tested = decomposition.PCA(3).fit(data.inputs[data.training]), data.inputs[data.testing]
    error = metrics.mean_squared_error(tested, fitted.inverse_transform(fitted.transform(tested)))
    assert principal_components_error(data, data.testing, 3) == pytest.approx(error)


def test_regression_answers_in_the_original_units():
    x = np.random.default_rng(0).uniform(-1, 1, (400, 2))
    y = 5000 + 300 * x[:, 0] ** 2 + 100 * x[:, 1]
    state = finish(evaluation.train(editing.configure(start_of(table_of(numbers_csv(x, y))), epoch_limit=60)))
    score = scores_of(state.network, state.samples, state.samples.testing)[0]
    np.testing.assert_allclose(score.actual, y[score.rows])
    assert score.figure > 0.95 and score.baseline < 0.01


@pytest.mark.parametrize("best", [False, True])
def test_choosing_among_noise_columns_does_not_flatter_cross_validation(best):
    state = start_of(noise(60, 300))
    assert state.samples.inputs.shape[1] == 50
    state = editing.configure(state, epoch_limit=20)
    if best:
        ranking = finish(evaluation.rank_inputs(finish(evaluation.train(state))))
        chosen = replace(state.samples.plan, best=tuple(ranking)[:10])
        state = finish(proposal.revise(state, state.samples.table, chosen))
    assert finish(evaluation.cross_validate(state))[0].figure < 0.68


def test_early_stopping_returns_to_the_best_weights_and_survives_saving():
    run = NetworkExperiment(editing.configure(start_of(noise(80, 10), **SHARES), decay=0.0, patience=7))
    end = finish(evaluation.play(run))
    epochs, errors = run.test_curve.points()
    assert run.ending is Ending.EARLY and end.epoch == end.best.epoch + 7
    assert errors[-1] > errors[1:].min() == errors[epochs == end.best.epoch]
    run.go(Moment(end.position - 5))
    reopened = files.decode(files.encode(Document.of(run)), "x").experiment
    np.testing.assert_equal(finish(evaluation.play(reopened)).network.parameters, end.network.parameters)


def test_the_telling_input_ranks_first():
    ranking = finish(evaluation.rank_inputs(finish(evaluation.train(start_of(table_of(flowers()))))))
    assert next(iter(ranking)) == "length" and set(ranking) == {"length", "noise", "colour"}


def test_a_second_file_is_matched_by_name_and_marked_by_id():
    state = start_of(table_of(flowers()))
    rows = [line.split(",") for line in flowers(9, seed=1).split()]
    second = table_of("\n".join(",".join(row[3::-1]) for row in rows).replace("length", "Length"))
    key = table_of(
        "\n".join(f"{row[0]},{row[4]}" for row in [rows[0], *rows[:0:-1]]).replace("short", "odd", 1)
    )
    data = second_file.with_answers(second_file.with_second(state.samples, second), key)
    predictions = finish(evaluation.predict(replace(state, samples=data), other_seeds=2))
    assert (
        predictions.answers[0].values.tolist() == [1, 0, 0] * 3
        and (predictions.answers[0].agreement == 1).all()
    )
    assert str(report.against_answers(second_file.score_answers(data, predictions)[0])).endswith(
        "8 of 9 right"
    )
    with pytest.raises(Refusal, match=r"lacks columns .* “noise”"):
        second_file.with_second(state.samples, table_of(flowers().replace("noise", "other")))
    with pytest.raises(Refusal, match="2 rows for 9 predictions"):
        second_file.with_answers(data, table_of("kind\ntall\nshort\n"))


@pytest.mark.parametrize("row", ["{a},{b}", "{a},{b},", ",{a},{b}", "?,{a},{b}"])
def test_files_without_a_header_are_matched_by_position(row):
    data = start_of(table_of("".join(f"{'pq'[k % 2]},{k}.5,{k % 5}.25\n" for k in range(12)))).samples
    second = second_file.with_second(
        data, table_of("\n".join(row.format(a=k + 0.5, b=9.25) for k in range(3)))
    ).second
    assert [each.cells.numbers[1] for each in second.inputs] == [1.5, 9.25]


def test_a_key_that_numbers_its_own_rows_is_taken_in_order():
    labels = ["p", "q", "p", "q"] + [""] * 12
    data = start_of(
        table_of("id,x,class\n" + "".join(f"{k + 1},{k * 7 % 5}.5,{each}\n" for k, each in enumerate(labels)))
    ).samples
    key = table_of("case,class\n" + "".join(f"{k + 1},{'pq'[k > 2]}\n" for k in range(12)))
    assert "".join(second_file.with_answers(data, key).answers[0]) == "ppp" + "q" * 9


def test_a_missing_amount_among_the_answers_stays_a_gap():
    data = start_of(table_of("x,price\n" + "".join(f"{k / 3},{k / 7}\n" for k in range(20)))).samples
    assert second_file.with_second(data, table_of("x,price\n1.5,2.5\n0.5,?\n")).answers[0] == ("2.5", "")


def test_answers_may_be_a_bare_list():
    data = start_of(table_of(flowers(30, 4))).samples
    assert second_file.with_answers(data, table_of("tall\nshort\nshort\ntall\n")).answers[0] == (
        "tall",
        "short",
        "short",
        "tall",
    )


def test_exported_text_stays_text():
    text = flowers(30, 3).replace("tall", "=1+1").replace("short", "-1").replace("F0-030", "@好")
    content = prediction_files.predictions_file(finish(evaluation.predict(start_of(table_of(text)))))
    rows = list(csv.reader(io.StringIO(content.decode("utf_8_sig"))))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [row[:2] for row in rows[:3]] == [["id", "prediction"], ["'@好", "'=1+1"], ["F0-031", "-1"]]


def test_ids_are_exported_as_they_were_written():
    ids = ["007", "12345678901234567", "3-4", "42", "=1+1"]
    text = flowers(30, 5)
    for row, name in enumerate(ids, start=30):
        text = text.replace(f"F0-0{row}", name)
    predictions = finish(evaluation.predict(start_of(table_of(text))))
    content = prediction_files.predictions_file(predictions)
    assert [row[0] for row in csv.reader(io.StringIO(content.decode("utf_8_sig")))] == [
        "id",
        *ids[:4],
        "'=1+1",
    ]
    sheet = openpyxl.load_workbook(
        io.BytesIO(prediction_files.predictions_file(predictions, suffix=".xlsx"))
    ).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [(each, "s") for each in ["id", *ids]]
    assert sheet["B2"].value == "tall" and 0.5 < sheet["C2"].value <= 1


def test_copies_of_a_row_stay_on_one_side():
    header, *lines = flowers(40).replace(",red,", ",?,").splitlines()
    table = table_of("\n".join([header, *lines, *(f"again{line}" for line in lines[:30])]))
    shares = plan.Plan(**SHARES)
    folds = splits.by_folds(table, shares)
    for split in (splits.by_shares(table, shares), *folds):
        for flags in split:
            assert flags.any() and flags[:30].tolist() == flags[40:].tolist()
    assert (sum(each.held_out & ~each.validating for each in folds) == 1).all()


def test_rows_that_are_equal_by_chance_are_cases_of_their_own():
    inputs = np.random.default_rng(0).integers(2, size=(200, 2))
    table = table_of(numbers_csv(inputs, inputs.sum(axis=1) % 2))
    assert table.originals.tolist() == list(range(200))


def saved():
    state = start_of(table_of(flowers(30, 3)), **SHARES)
    data = second_file.with_second(
        state.samples, table_of(flowers(5, seed=2).replace(",", ";").replace(".", ","))
    )
    return Document.of(NetworkExperiment(replace(state, samples=data)))


def test_a_document_holds_its_data():
    document = saved()
    reopened = files.decode(content := files.encode(document), "x")
    before, after = (each.experiment.state.samples for each in (document, reopened))
    np.testing.assert_equal(after.inputs, before.inputs)
    np.testing.assert_equal(after.inputs_of(after.second, 2), before.inputs_of(before.second, 2))
    assert files.encode(reopened) == content and len(after.answers[0]) == 5


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data["table"].update(cells="AAAA"),
        lambda data: data["table"]["columns"].pop(),
        lambda data: data["preparation"]["features"][0].update(column="gone"),
        lambda data: data["preparation"]["features"][0].update(scale=0),
        lambda data: data["preparation"]["features"].pop(),
        lambda data: data["preparation"]["targets"][0].update(classes=["one"]),
        lambda data: data["plan"].update(picture=8),
        lambda data: data.update(answers=[["tall"]]),
        lambda data: data["plan"].update(split_by=["gone"]),
    ],
)
def test_damaged_data_in_a_document_is_refused(damage):
    file = msgspec.json.decode(files.encode(saved()))
    damage(file["experiments"]["1"]["dataset"])
    with pytest.raises(Refusal, match="damaged"):
        files.decode(msgspec.json.encode(file), "x")
