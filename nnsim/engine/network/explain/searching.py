"""Explains a trial of simulated annealing, or a generation of the genetic algorithm."""

from nnsim.engine.core.formula import Equation, Explanation, Term, Tone, call
from nnsim.engine.core.messages import Message
from nnsim.engine.network import searches
from nnsim.engine.network.snapshot import StepSnapshot


def explain_search(snapshot: StepSnapshot) -> Explanation:
    settings, update = snapshot.settings, snapshot.update
    count, errors = int(update.state.optimizer_state[0][0]), update.outcome[1][2]
    now = Term("E", float(update.errors.mean() if settings.averaged else update.errors.sum()))
    found = Term("E_{trial}" if settings.method == "annealing" else "E_{best}", errors[0], Tone.CHANGE)
    rise = Term("ΔE", found.value - now.value, Tone.CHANGE)
    compared = Equation(rise, found - now)
    if settings.method == "genetic":
        return Explanation(
            Message("Explain", "Generation {number:,}").format(number=count + 1),
            Message(
                "Explain",
                "Good networks are paired, mixed and mutated. The diagram takes the best of the {size}.",
            ).format(size=settings.population),
            (compared, Equation(Term("E_{max}", errors[-1]))),
        )
    verdict = searches.judge(settings, count, rise.value)
    title = Message("Explain", "Trial {number:,}").format(number=count + 1)
    if rise.value <= 0:
        sentence = Message("Explain", "Random weights nearby are no worse, so they are accepted.")
        return Explanation(title, sentence, (compared,))
    temperature = Term("T", verdict.temperature)
    sentence = (
        Message("Explain", "Random weights nearby are worse, but the draw r is below P: accepted.")
        if verdict.luck < verdict.chance
        else Message("Explain", "Random weights nearby are worse, and the draw r is above P: refused.")
    )
    chance = Equation(Term("P", verdict.chance, Tone.CHANGE), call("exp", -(rise / temperature)))
    return Explanation(title, sentence, (compared, chance, Equation(Term("r", verdict.luck))))
