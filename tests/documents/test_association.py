import json

import pytest

from nnsim.documents import files, lessons
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.run import Moment


@pytest.mark.parametrize(("name", "position"), [("words", 90), ("pairs", 1), ("tour", 123)])
def test_a_run_reopens_where_it_was_and_goes_on_and_back_alike(name, position):
    document = lessons.load(name)
    if name == "pairs":
        document.experiment.set_noise(0.3)
    document.experiment.go(Moment(position))
    reopened = files.decode(files.encode(document), name)
    for moment in (Moment(position), Moment(0), Moment(10**6)):
        scenes = []
        for experiment in (document.experiment, reopened.experiment):
            experiment.go(moment)
            # Where a run pauses to look at the clock decides its checkpoints, and some points of a curve.
            timed = {"checkpoints", "curves"} if name == "words" else {"checkpoints"}
            scenes.append({key: part for key, part in files.scene_of(experiment).items() if key not in timed})
        assert scenes[0] == scenes[1]


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("words", "bits", 7),
        ("words", "words", ["x" * 99]),
        ("words", "seed", -1),
        ("pairs", "right", {"holds": "text", "texts": ["one"]}),
        ("pairs", "editing", 5),
        ("pairs", "position", 3),
        ("pairs", "curves", {}),
        ("tour", "cities", [[0.5, 0.5]] * 31),
        ("tour", "cities", [[1e300, 0]] * 10),
        ("tour", "cells", [0.5]),
        ("tour", "cells", [1e200] * 100),
        ("tour", "side", 0.001),
    ],
)
def test_damage_is_refused(name, field, value):
    file = json.loads(files.encode(lessons.load(name)))
    run = file["experiments"]["1"]
    (run if field in run else run["current"])[field] = value
    with pytest.raises(Refusal, match="damaged"):
        files.decode(json.dumps(file).encode(), name)
