"""What a file holds of a run that was rewound, stopped early or kept."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnsim.documents import files
from nnsim.documents.document import Document
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.run import Moment
from nnsim.engine.network import editing, runs
from nnsim.engine.network.experiment import NetworkExperiment
from nnsim.engine.network.runs import Ending
from nnsim.engine.network.state import State
from nnsim.engine.network.training import measure
from nnsim.studies import proposal
from tests.damage import ODD_VALUES, places_in
from tests.networks import experiment_of, finish, parameters, problem
from tests.tables import flowers, start_of, table_of


def reopened(run):
    return files.decode(files.encode(Document.of(run)), "run").experiment


def stored(run):
    return json.loads(files.encode(Document.of(run)))["experiments"]["1"]


def xor(**chosen):
    return experiment_of([2, 3, 1], ["tansig", "logsig"], problem("xor"), **chosen)


def overfitted(patience):
    """Its targets are noise, so the validation error soon rises."""
    rng, run = np.random.default_rng(0), experiment_of([2, 20, 1], ["tansig", "purelin"], problem("xor"))
    held_out = np.arange(30) >= 12
    samples = replace(
        run.state.samples,
        inputs=rng.normal(size=(30, 2)),
        targets=rng.normal(size=(30, 1)),
        held_out=held_out,
        validating=held_out,
        recipe=None,
    )
    chosen = replace(run.state.settings, rate=0.02, patience=patience, epoch_limit=500, error_bound=0)
    return finish(NetworkExperiment(State(run.state.network, samples, chosen, run.state.optimizer_state)))


def test_the_curves_of_an_early_stop_show_each_epochs_own_error():
    stopped, whole = overfitted(patience=20), overfitted(patience=0)
    assert stopped.ending is Ending.EARLY
    for name in ("curve", "test_curve"):
        errors = getattr(stopped, name).points()[1]
        assert errors.tolist() == getattr(whole, name).points()[1][: len(errors)].tolist()
    best = stopped.state.best
    assert measure(stopped.state.network, stopped.state)[1] == best.error < errors[-1]
    assert stopped.summary().error == stopped.curve.points()[1][best.epoch]


def test_a_rewound_run_stores_the_weights_that_it_reached():
    run = xor()
    run.go(Moment(200))
    trained = parameters(run).tolist()
    run = reopened(run)
    run.go(Moment(0))
    run = reopened(run)
    run.timeline.jump(200)
    assert parameters(run).tolist() == trained


def test_a_kept_run_comes_back_from_a_file_and_goes_on_as_it_would_have():
    run = xor(method="adam", rate=0.05)
    run.go(Moment(10))
    run.edit(partial(editing.add_layer, depth=1, size=2))
    run.rename(0, "left")
    run.go(Moment(30))
    original = run.copy()
    run.keep_run()
    run.reset(lambda state: editing.pose_problem(state, problem("or")))
    run.rename(0, "other")
    run = reopened(run)
    run.restore_run(0)
    assert run.drawing == original.drawing and len(run.kept) == 1
    for moment in (Moment(30), Moment(50), Moment(4)):
        for each in (run, original):
            each.go(moment)
        assert parameters(run).tolist() == parameters(original).tolist()


def test_kept_runs_share_a_table_and_keep_the_one_that_they_learnt_from():
    run = NetworkExperiment(start_of(table_of(flowers(30))))
    for _ in range(2):
        run.fast_forward("epoch", 2)
        run.keep_run()
    run.swap_samples(replace(run.state.samples, second=table_of(flowers(5, seed=1))))
    assert stored(run)["kept_datasets"] == []
    proposal.adopt(run, start_of(table_of(flowers(45))))
    assert len(stored(run)["kept_datasets"]) == 1
    run = reopened(run)
    run.restore_run(1)
    assert len(reopened(run).state.samples.table) == 30


def test_a_run_that_would_not_fit_is_not_kept_and_not_reset(monkeypatch):
    monkeypatch.setattr(runs, "MOST_KEPT_BYTES", 3_000)
    run = xor()
    run.go(Moment(5))
    run.keep_run()
    run.go(Moment(7))
    with pytest.raises(Refusal, match="Kept runs may take"):
        run.keep_run()
    assert (len(run.kept), run.moment) == (1, Moment(7))


@settings(max_examples=300)
@given(st.data())
def test_a_damaged_kept_run_is_refused_or_else_comes_back(data):
    run = xor()
    run.go(Moment(6))
    run.keep_run()
    content = json.loads(files.encode(Document.of(run)))
    holder, key = data.draw(st.sampled_from(list(places_in(content["experiments"]["1"]["kept"]))))
    holder[key] = data.draw(st.sampled_from(ODD_VALUES))
    with suppress(Refusal):
        run = files.decode(json.dumps(content).encode(), "run").experiment
        if run.kept and run.kept[0].snapshot:
            run.restore_run(0)
            run.fast_forward("sample", 2, deadline=0)
            assert reopened(run).moment == run.moment
