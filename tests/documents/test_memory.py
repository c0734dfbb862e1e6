import json

import numpy as np
import pytest

from nnsim.data.spreadsheets import as_csv
from nnsim.documents import files
from nnsim.documents.document import Document
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.run import Moment
from nnsim.engine.hopfield.studies import Study
from tests.memories import E, F, P, design_of, started, typed_design


def part_way(update="random"):
    experiment = started(design_of([E, F, P], rule="hebb", update=update, block=4), np.where(np.eye(5), 0, E))
    experiment.set_noise(0.2)
    experiment.go(Moment(1))
    experiment.paint_state(np.eye(5, dtype=bool), -1)
    experiment.go(Moment(2))
    experiment.keep_study("noise", Study((0.0, 0.1), (("E", (1.0, 0.5)),), 25, 20))
    return experiment


@pytest.mark.parametrize(
    "experiment",
    [
        *map(part_way, ("random", "block", "parallel")),
        started(typed_design([[0, 1], [-1, 0]], [0.5, 0]), [1, 0]),
    ],
)
def test_a_memory_reopens_as_it_was_and_goes_on_alike(experiment):
    content = files.encode(Document.of(experiment))
    reopened = files.decode(content, "a").experiment
    assert files.encode(Document.of(reopened)) == content
    assert reopened.explain().title == experiment.explain().title
    for each in (experiment, reopened):
        each.fast_forward("sweep", 1000)
    assert (reopened.moment, reopened.outcome) == (experiment.moment, experiment.outcome)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("rows", 10**6, "512"),
        ("rows", 7, "memories"),
        ("thresholds", [], "thresholds"),
        ("weights", [0.0], "weights"),
        ("settings", {"rule": "manual"}, "weights"),
        ("settings", {"limit": 0}, "sweep limit"),
        ("log", [], "log"),
        ("curve", {}, "curve"),
        ("studies", {"noise": {"x": [1], "series": [["a", []]], "neurons": 4, "trials": 1}}, "studies"),
    ],
)
def test_damage_is_named(field, value, cause):
    file = json.loads(files.encode(Document.of(part_way())))
    file["experiments"]["1"][field] = value
    with pytest.raises(Refusal, match=cause):
        files.decode(json.dumps(file).encode(), "a")


def test_a_name_stays_text_in_a_spreadsheet():
    table = as_csv(Study((0.1,), (("=1+1", (0.5,)), ("猫, cat", (1.0,))), 25, 20).rows("noise"))
    assert table.decode("utf-8-sig").splitlines() == [
        'noise,\'=1+1,"猫, cat",neurons,trials',
        "0.1,0.5,1.0,25,20",
    ]
