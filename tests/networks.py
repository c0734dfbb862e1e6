"""Small networks and tables for tests."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from nnsim.data.problems import generate, usual_recipe
from nnsim.engine.core.samples import Samples
from nnsim.engine.network import editing, rewiring
from nnsim.engine.network.experiment import NetworkExperiment
from nnsim.engine.network.network import Link
from nnsim.engine.network.settings import Settings
from nnsim.engine.network.state import State

SMOOTH = ["purelin", "logsig", "tansig", "softmax"]
SLOPED = [*SMOOTH, "satlin", "ReLU"]


def problem(name, **changes):
    return generate(replace(usual_recipe(name), **changes))


def experiment_of(sizes, activations, samples, parameters=None, **settings):
    chosen = Settings(**settings)
    state = editing.redraw(State(rewiring.fully_connected(sizes, activations, chosen), samples, chosen))
    if parameters is not None:
        state = replace(state, network=replace(state.network, parameters=np.array(parameters, dtype=float)))
    return NetworkExperiment(state)


def finish(experiment):
    experiment.fast_forward("epoch", 10**9)
    return experiment


def parameters(experiment):
    return experiment.state.network.parameters


@st.composite
def random_experiments(draw, methods=("descent",), activations=SLOPED):
    """With cut, frozen and skipping links, and every kind of setting."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    sizes = rng.integers(1, 4, rng.integers(2, 5)).tolist()
    chosen = rng.choice(activations, len(sizes) - 1).tolist()
    method, rows = draw(st.sampled_from(methods)), int(rng.integers(1, 6))
    loss = (
        "squared"
        if method in ("perceptron", "levenberg")
        else draw(st.sampled_from(["squared", "cross_entropy", "hinge"]))
    )
    targets = rng.random((rows, sizes[-1]))
    if loss == "hinge":
        chosen[-1], targets = "purelin", np.where(targets < 0.5, -1, 1)
    elif loss == "cross_entropy":
        chosen[-1] = str(rng.choice(["logsig", "softmax"]))
    flags = {name: bool(rng.integers(2)) for name in ("halved", "averaged", "shuffled")}
    experiment = experiment_of(
        sizes,
        chosen,
        Samples.of(rng.normal(size=(rows, sizes[0])), targets),
        method=method,
        loss=loss,
        batch=int(rng.integers(0, 4)),
        rate=0.05,
        momentum=float(rng.choice([0, 0.5])),
        decay=float(rng.choice([0, 0.1])),
        error_bound=0,
        population=5,
        seed=int(rng.integers(1000)),
        **flags,
    )
    wiring = experiment.state.network.wiring
    for source in wiring.ids:
        for target in wiring.ids:
            gap, link = wiring.place(target)[0] - wiring.place(source)[0], Link(source, target)
            if gap > 1 and rng.random() < 0.4:
                experiment.edit(lambda state, link=link: editing.connect(state, link))
            elif gap == 1 and rng.random() < 0.2:
                experiment.edit(lambda state, link=link: editing.remove(state, links=[link]))
            elif gap == 1 and rng.random() < 0.2:
                experiment.edit(lambda state, link=link: editing.freeze(state, [link], True))
    return experiment
