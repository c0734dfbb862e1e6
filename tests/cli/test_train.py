import json

import pytest

from nnsim.cli.train import train
from nnsim.documents import files
from nnsim.engine.messages import Refusal
from tests.tables import flowers


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "flowers.csv"
    path.write_text(flowers(30, 3).replace(",\n", ",later\n"))
    return str(path)


def test_trains_scores_predicts_and_saves(table, tmp_path, capsys):
    out, saved = tmp_path / "out.csv", tmp_path / "saved.nnsim"
    options = ["--target", "5", "--unknown", "later", "--hidden", "4,3", "--folds", "3", "--json"]
    assert train([table, *options, "--predict", str(out), "--save", str(saved)]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert len(figures.pop("folds")) == 3 and figures.pop("baseline") == pytest.approx(2 / 3)
    assert figures.pop("linear") > 0.9
    assert figures == {
        "rows": 30,
        "unlabelled": 3,
        "inputs": ["length", "noise", "colour"],
        "kept": ["length", "noise", "colour"],
        "target": "kind",
        "targets": ["kind"],
        "split": "random",
        "split_by": [],
        "hidden": [4, 3],
        "task": "classification",
        "classes": ["short", "tall"],
        "accuracy": 1.0,
    }
    assert [line.split(",")[1] for line in out.read_text().split()] == [
        "prediction",
        "tall",
        "short",
        "short",
    ]
    experiment = files.load(saved).experiment
    assert experiment.state.network.wiring.sizes == (5, 4, 3, 1) and experiment.finished


def test_a_numeric_target_is_reported_in_words(table, capsys):
    assert train([table, "--target", "Length", "--folds", "2"]) == 0
    text = capsys.readouterr().out
    assert "R² " in text and "2-fold" in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--target", "9"], "no column '9'"),
        (["--unknown", "never"], "label 'never'"),
        (["--hidden", "4,x"], "--hidden"),
        (["--hidden", "99999999"], "at most"),
        (["--folds", "1"], "from 2 to"),
        (["--seed", "-1"], "negative"),
        (["--predict", "TABLE"], "different files"),
    ],
)
def test_bad_input_exits_2_with_one_line(table, capsys, options, cause):
    try:
        train([table, *(table if each == "TABLE" else each for each in options)])
    except SystemExit as stop:
        code, error = stop.code, capsys.readouterr().err
    except Refusal as refusal:
        code, error = 2, f"{refusal}\n"
    assert code == 2 and cause in error and error.count("\n") == 1
