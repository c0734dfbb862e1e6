"""Layers follow from links, and drawing loses no weight, name or row."""

from contextlib import suppress
from functools import partial

import numpy as np
import pytest

from nnsim.documents import files
from nnsim.engine.core.messages import Refusal
from nnsim.engine.network import editing, freehand, rewiring
from nnsim.engine.network.drawing import MOST_DRAWN, Drawing, LooseNeuron, Note, aligned
from nnsim.engine.network.experiment import NetworkExperiment
from nnsim.engine.network.settings import Settings
from nnsim.engine.network.wiring import BIAS, Link
from tests.networks import experiment_of, problem


def xor():
    """Inputs 0 and 1, hidden neurons 2 to 4, and output 5."""
    run = experiment_of([2, 3, 1], ["tansig", "logsig"], problem("xor"))
    run.move({0: (0.1, 0.3), 1: (0.1, 0.7), 2: (0.5, 0.2), 3: (0.5, 0.5), 4: (0.5, 0.8), 5: (0.9, 0.5)})
    return run


def loose(run, *place):
    key, run.drawing = run.drawing.next_key, run.drawing.with_item(LooseNeuron(place))
    return key


def layers(run):
    return [list(layer.ids) for layer in run.state.network.wiring.layers]


def weights(run):
    sources, targets, values, _ = (column.tolist() for column in rewiring.links_of(run.state.network))
    return dict(zip(zip(sources, targets, strict=True), values, strict=True))


def test_a_link_within_a_layer_makes_another_layer_and_cutting_it_undoes_that():
    run = xor()
    run.rename(3, "middle")
    before = weights(run)
    freehand.link(run, [[2], [3]])
    assert layers(run) == [[0, 1], [2, 4], [3], [5]] and before.items() < weights(run).items()
    freehand.erase(run, [], [Link(2, 3)])
    assert (layers(run), weights(run), run.drawing.names) == ([[0, 1], [2, 3, 4], [5]], before, {3: "middle"})


def test_the_columns_follow_the_inputs_and_outputs():
    run = xor()
    table = run.state.samples.cells()
    freehand.link(run, [[5], [loose(run, 1, 0.5)]])
    assert layers(run)[-2:] == [[5], [6]] and run.state.samples.cells().tolist() == table.tolist()
    freehand.link(run, [[loose(run, 0.1, 0.5)], [3]])
    assert layers(run)[0] == [0, 7, 1]
    assert run.state.samples.cells().tolist() == np.insert(table, 1, 0, axis=1).tolist()


def test_a_neuron_cut_off_stays_hidden():
    run = xor()
    freehand.erase(run, [], [Link(0, 2), Link(1, 2), Link(3, 5)])
    assert layers(run) == [[0, 1], [2, 3, 4], [5]]


def test_without_its_output_a_networks_hidden_neurons_take_over():
    run = xor()
    table = run.state.samples.cells()
    freehand.erase(run, [3, 4, 5], [])
    assert layers(run) == [[0, 1], [2]] and run.state.samples.cells().tolist() == table.tolist()
    with pytest.raises(Refusal, match="one output"):
        freehand.erase(run, [2], [])


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [(2, 2, "itself"), (5, 2, "loop"), (5, 0, "loop"), (0, 2, "already linked"), (0, 9, "each end")],
)
def test_an_impossible_link_is_refused_with_the_reason(source, target, reason):
    with pytest.raises(Refusal, match=reason):
        freehand.link(xor(), [[source], [target]])


def test_a_page_has_limits():
    run = xor()
    with pytest.raises(Refusal, match="at most 16 layers"):
        freehand.link(run, [[5], *([loose(run, 1 + rank, 0.5)] for rank in range(14))])
    with pytest.raises(Refusal, match="at most 500"):
        Drawing(notes=dict.fromkeys(range(-MOST_DRAWN - 1, -1), Note((0, 0)))).with_item(Note((0, 0)))
    with pytest.raises(Refusal, match="whole layer"):
        xor().edit(partial(editing.set_own_activation, neurons=[2], activation="softmax"))


def test_aligning_makes_a_column_or_a_row():
    assert aligned({1: (0, 0), 2: (0.06, 0.1), 3: (0, 1)}) == {1: (0.02, 0), 2: (0.02, 0.5), 3: (0.02, 1)}
    assert aligned({1: (0, 0), 2: (0.25, 0.75), 3: (1, 0)}) == {1: (0, 0.25), 2: (0.5, 0.25), 3: (1, 0.25)}


@pytest.mark.parametrize("seed", range(8))
def test_any_drawing_computes_what_its_links_say_and_can_be_saved(seed):
    rng, run = np.random.default_rng(seed), NetworkExperiment(editing.blank_page(Settings()))
    for _ in range(40):
        keys = [loose(run, *rng.random(2).tolist()), *run.drawing.loose, *run.drawing.places]
        one, other = rng.choice(keys, 2).tolist()
        trial, action = run.copy(), rng.random()
        with suppress(Refusal):
            if action < 0.7:
                freehand.link(trial, [[one], [other]])
            elif action < 0.8:
                freehand.erase(trial, [one], [])
            elif action < 0.9:
                trial.edit(partial(editing.set_own_activation, neurons=[one], activation="tansig"))
            else:
                places = {key: run.drawing.places.get(key, (0, 0)) for key in (one, other)}
                freehand.paste(trial, freehand.copy(trial, places, attached=True), (0, 0.1))
            run = trial
    wiring, known = run.state.network.wiring, weights(run)
    inputs = dict(zip(wiring.layers[0].ids, rng.normal(size=wiring.sizes[0]), strict=True))

    def value(neuron):
        if neuron == BIAS or neuron in inputs:
            return inputs.get(neuron, 1.0)
        n = sum(weight * value(source) for (source, target), weight in known.items() if target == neuron)
        tansig = wiring.layers[wiring.place(neuron)[0]].activation_of(neuron) == "tansig"
        return np.tanh(n) if tansig else 1 / (1 + np.exp(-n))

    outputs = run.state.network.predict(np.array([list(inputs.values())]).T)[:, 0]
    assert outputs == pytest.approx([value(neuron) for neuron in wiring.layers[-1].ids])
    assert files.restore_scene(files.scene_of(run)).drawing == run.drawing
