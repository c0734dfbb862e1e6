"""The engine beside its peers, in processor time."""

import warnings
from time import process_time

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from nnsim.engine.core.run import Moment
from nnsim.engine.core.samples import Samples
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.patterns import Cue, Shelf
from tests.networks import experiment_of, finish, problem


def seconds_for(work):
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        began = process_time()
        work()
        return process_time() - began


def race(ours, theirs):
    """The best of five each, in turns, so that a slow spell of the machine falls on both."""
    return map(min, zip(*((seconds_for(ours), seconds_for(theirs)) for _ in range(5)), strict=True))


@pytest.mark.parametrize("batch", [1, 10, 0])
@pytest.mark.parametrize(("sizes", "rows"), [((2, 8, 8, 1), 250), ((30, 10, 1), 500), ((64, 32, 10), 1500)])
def test_training_beside_scikit_learn(sizes, rows, batch):
    from sklearn.neural_network import MLPClassifier

    rng, classes = np.random.default_rng(0), max(sizes[-1], 2)
    inputs, labels = rng.normal(size=(rows, sizes[0])), np.arange(rows) % classes
    table = Samples.of(inputs, np.eye(classes)[labels, classes == 2 :])
    epochs = 3000 * batch // rows + 1 if batch else 100_000 // rows
    activations = ["tansig"] * (len(sizes) - 2) + ["logsig" if classes == 2 else "softmax"]
    settings = {"batch": batch, "rate": 0.01, "momentum": 0.9, "loss": "cross_entropy", "shuffled": True}
    options = {"solver": "sgd", "learning_rate_init": 0.01, "nesterovs_momentum": False, "alpha": 0}
    peer = MLPClassifier(
        sizes[1:-1], "tanh", batch_size=batch or rows, max_iter=epochs, n_iter_no_change=epochs, **options
    )
    run = {"epoch_limit": epochs, "error_bound": 0, **settings}
    ours, theirs = race(
        lambda: finish(experiment_of(sizes, activations, table, **run)), lambda: peer.fit(inputs, labels)
    )
    print(
        f"\n{sizes}, batch {batch or 'full'}: {ours:.3f} s, scikit-learn {theirs:.3f} s, {theirs / ours:.1f} times as fast"
    )
    assert theirs / ours >= (5 if batch else 1)


def test_recall_beside_the_hopfieldnetwork_package():
    peer = pytest.importorskip("hopfieldnetwork")
    patterns = np.random.default_rng(0).choice(np.array([-1, 1], np.int8), (7, 64, 64))
    cue = Cue.of(patterns[0]).noisy(0.2, seed=0)

    def ours():
        experiment = MemoryExperiment(Design(Shelf.empty((64, 64)).adding(patterns, "abcdefg")), cue)
        experiment.fast_forward("sweep", 100)
        assert (experiment.picture == patterns[0]).all()

    def theirs():
        network = peer.HopfieldNetwork(N=64 * 64)
        network.train_pattern(patterns.reshape(7, -1).T)
        network.set_initial_neurons_state(cue.picture.ravel().copy())
        network.update_neurons(0, "async", run_max=True)
        assert (patterns[0].ravel() == network.S).all()

    own, other = race(ours, theirs)
    print(
        f"\nstore seven 64×64 and recall one: {own:.4f} s, hopfieldnetwork {other:.3f} s, {other / own:.0f} times as fast"
    )
    assert other / own >= 20


def test_jumping_in_a_long_run():
    run = finish(experiment_of([2, 3, 1], ["logsig"] * 2, problem("xor"), error_bound=0, epoch_limit=100_000))
    jumps = np.random.default_rng(0).integers(400_000, size=200).tolist()
    frames = 60 * max(seconds_for(lambda position=position: run.go(Moment(position))) for position in jumps)
    print(f"\nslowest of 200 jumps in 100,000 epochs of XOR: {frames:.1f} frames of work, against 6")
    assert frames <= 5  # One more draws it.
