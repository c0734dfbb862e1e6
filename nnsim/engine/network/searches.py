"""Training by trial and error. It needs no slopes, so it works through steps and out of local minima.

Both searches remember (count, trials, errors): the updates so far, the latest trials as one flat
array of (trials × parameters), and the error of each. Chance derives from the seed and the count.
"""

from typing import NamedTuple

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.network.backprop import Batch, batch_error, sets_at_a_time
from nnsim.engine.network.network import Network
from nnsim.engine.network.settings import Settings
from nnsim.engine.network.state import OptimizerState

ANNEALING_TRIALS_KEPT = 20
MOST_TRIAL_NUMBERS = 50_000_000
MUTATION_SHARE = 0.3
CONTESTANTS = 2


class Verdict(NamedTuple):
    """An annealing trial is accepted if `luck`, drawn from 0 to 1, is below `chance`."""

    temperature: float
    chance: float
    luck: float


def trial_count(settings: Settings) -> int:
    return settings.population if settings.method == "genetic" else ANNEALING_TRIALS_KEPT


def initial_state(settings: Settings, size: int) -> OptimizerState:
    return np.zeros(1), np.zeros(trial_count(settings) * size), np.zeros(trial_count(settings))


def trials(settings: Settings, optimizer_state: OptimizerState) -> Floats:
    """The weights that were tried most recently, (trials, parameters), newest or best first."""
    made = int(optimizer_state[0][0]) * (settings.population if settings.method == "genetic" else 1)
    return optimizer_state[1].reshape(trial_count(settings), -1)[:made]


def judge(settings: Settings, count: int, rise: float) -> Verdict:
    """A trial that is no worse is always accepted, and a worse one with chance e^(−ΔE/T)."""
    temperature = max(settings.temperature * settings.cooling**count, 1e-300)
    chance = float(np.exp(-min(max(rise, 0.0), 700 * temperature) / temperature))
    return Verdict(temperature, chance, np.random.default_rng([settings.seed, count, 1]).random())


def annealing(
    network: Network, settings: Settings, batch: Batch, gradient: Floats, optimizer_state: OptimizerState
) -> tuple[Floats, OptimizerState]:
    """One trial near the present weights."""
    count = int(optimizer_state[0][0])
    rng = np.random.default_rng([settings.seed, count])
    jolt = _jolts(settings, rng, 1, len(network.parameters))[0]
    trial = _confined(network, settings, network.parameters + jolt)
    error = batch_error(Network(network.wiring, trial), settings, batch)
    verdict = judge(settings, count, float(error - batch_error(network, settings, batch)))
    change = (trial - network.parameters) * (verdict.luck < verdict.chance)
    made, tried, errors = optimizer_state
    return change, (made + 1, np.r_[trial, tried[: -len(trial)]], np.r_[error, errors[:-1]])


def genetic(
    network: Network, settings: Settings, batch: Batch, gradient: Floats, optimizer_state: OptimizerState
) -> tuple[Floats, OptimizerState]:
    """One generation. The present weights survive it, and the network becomes its best member."""
    count, shape = int(optimizer_state[0][0]), (settings.population, len(network.parameters))
    rng = np.random.default_rng([settings.seed, count])
    if count == 0:
        children = rng.uniform(-settings.weight_range, settings.weight_range, shape)
    else:
        # The population is sorted best first, so the lower of two random ranks wins a contest.
        mothers, fathers = trials(settings, optimizer_state)[
            rng.integers(shape[0], size=(2, shape[0], CONTESTANTS)).min(axis=2)
        ]
        children = np.where(rng.random(shape) < 0.5, mothers, fathers)
        children += _jolts(settings, rng, *shape) * (rng.random(shape) < MUTATION_SHARE)
    children[-1] = network.parameters  # Last, so that an equally good child takes over and the search drifts.
    population = _confined(network, settings, children)
    groups = np.array_split(population, -(-len(population) // sets_at_a_time(network, batch)))
    errors = np.concatenate([batch_error(Network(network.wiring, each), settings, batch) for each in groups])
    order = np.argsort(errors, kind="stable")
    ranked = population[order]
    return ranked[0] - network.parameters, (optimizer_state[0] + 1, ranked.ravel(), errors[order])


def _jolts(settings: Settings, rng: np.random.Generator, count: int, size: int) -> Floats:
    """Random steps, from a thirtieth of the range to all of it: small ones refine, large ones escape."""
    return rng.normal(size=(count, size)) * settings.weight_range * 30 ** -rng.random((count, 1))


def _confined(network: Network, settings: Settings, parameters: Floats) -> Floats:
    inside = np.clip(parameters, -settings.weight_range, settings.weight_range)
    return np.where(network.wiring.learns, inside, network.parameters)
