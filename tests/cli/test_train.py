import csv
import json

import pytest

from nnsim.cli.train import train
from nnsim.data.tables import source
from nnsim.documents import files
from nnsim.engine.core.messages import Refusal
from tests.tables import csv_of, flowers, measurements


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
        (["--predict", "TABLE"], "is an input"),
        (["--save", "other.csv"], "must end in .nnsim"),
        (["--split", "time"], "name one with --split-by"),
        (["--split-by", "colour"], "needs --split"),
        (["--sheet", "x", "--rows", "0"], "at least 1"),
        (["--pixels"], "square number"),
        (["--ignore", "kind"], "name one with --target"),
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


@pytest.fixture
def run(tmp_path, capsys):
    """Trains on a text, and returns the figures and the remarks."""

    def run(text, *options):
        (path := tmp_path / "mine.csv").write_text(text, encoding="utf-8")
        train([str(path), "--json", "--folds", "2", *map(str, options)])
        printed = capsys.readouterr()
        return json.loads(printed.out), printed.err

    return run


def test_several_targets_are_scored_one_by_one_and_on_average(run, tmp_path):
    a, b, c = measurements(40, 3).values()
    text = csv_of(day=[f"2024/3/{k // 2 + 1}" for k in range(40)], u=(a + b).round(2), v=c, a=a, b=b)
    (new := tmp_path / "new.csv").write_text("day,b,a\n2024/4/1,10,10\n2024/4/2,10,30\n")
    for _ in range(2):  # The second run replaces the first one's output.
        figures, remarks = run(
            text, "--target", "u", "--target", "3", "--second", new, "--predict", tmp_path / "p.csv"
        )
    own = figures["by_target"]
    assert (figures["target"], figures["targets"], figures["split"]) == ("u", ["u", "v"], "time")
    assert own["u"]["r2"] > 0.8 > 0.2 > own["v"]["r2"] and "outside the training range" in remarks
    for key in ("r2", "baseline"):
        assert figures[key] == pytest.approx((own["u"][key] + own["v"][key]) / 2)
    assert figures["folds"][1] == pytest.approx((own["u"]["folds"][1] + own["v"]["folds"][1]) / 2)
    header, *rows = csv.reader((tmp_path / "p.csv").read_text("utf-8-sig").splitlines())
    assert header == ["day", "prediction: u", "prediction: v", "outside training range"]
    assert [(row[0], row[3]) for row in rows] == [("2024/4/1", ""), ("2024/4/2", "a")]


def test_a_doubt_names_the_option_that_settles_it(run):
    a, b = measurements(60, 2).values()
    text = csv_of(a=a, b=b, ozone=[-200 if row % 9 == 4 else round(a[row] + b[row], 2) for row in range(60)])
    figures, remarks = run(text)
    assert figures["r2"] < 0.3 and "--gap -200" in remarks and "--target" in remarks
    figures, remarks = run(text, "--gap", "-200", "--target", "ozone")
    assert figures["r2"] > 0.95 and figures["unlabelled"] == 7 and "--" not in remarks


def test_the_options_do_what_the_preview_does(run):
    options = ["--separator", "comma", "--encoding", "UTF-8", "--header", "--no-transpose", "--rows", 24]
    options += ["--ignore", "noise", "--split", "groups", "--split-by", "colour", "--keep", 1, "--hidden", 0]
    figures, _ = run(flowers(60), *options)
    assert (figures["rows"], figures["inputs"], figures["kept"]) == (24, ["length", "colour"], ["length"])
    assert (figures["split"], figures["split_by"], figures["hidden"]) == ("groups", ["colour"], [])
    assert run(flowers(20), "--no-target")[0]["task"] == "reconstruction"


def test_a_table_past_the_limit_names_the_rows_that_fit(run, monkeypatch):
    monkeypatch.setattr(source, "MOST_CELLS", 100)
    with pytest.raises(Refusal, match="--rows 20"):
        run(flowers(60))
