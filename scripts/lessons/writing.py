"""What the scripts that write lessons share. Run those from the project's root.

Each takes the folder to write to as its one argument, or else replaces the shipped lessons.
"""

import sys
from pathlib import Path
from typing import Any

from nnsim.documents import files, lessons
from nnsim.documents.document import About, Document, GuideStep, Move, Viewing
from nnsim.engine.core.run import Run
from nnsim.engine.network.experiment import NetworkExperiment

PLAY, STEP, RESET = Move("play"), Move("step"), Move("reset")


def words(english: str, chinese: str) -> dict[str, str]:
    return {"en": english, "zh": chinese}


def step(english: str, chinese: str, *actions: Move | list[Move], **staging: Any) -> GuideStep:
    """Each action is one press of the clicker. `staging` sets GuideStep's other fields."""
    presses = [action if isinstance(action, list) else [action] for action in actions]
    return GuideStep(words(english, chinese), actions=presses, **staging)


def keywords(experiment: Run) -> str:
    """The names by which textbooks know this kind of network."""
    if not isinstance(experiment, NetworkExperiment):
        return "BAM bidirectional 双向联想" if experiment.kind == "pairs" else "Hopfield 霍普菲尔德"
    if experiment.state.settings.method == "perceptron":
        return "perceptron 感知器 感知机"
    deep = len(experiment.state.network.wiring.layers) > 2 and experiment.state.settings.by_slopes
    return "back-propagation BP MLP multilayer gradient descent 反向传播 多层 梯度下降" if deep else ""


def write(name: str, about: About, experiment: Run, viewing: Viewing) -> None:
    about.keywords = keywords(experiment)
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else lessons.FOLDER
    files.save(Document.of(experiment, about, viewing), folder / f"{name}{files.SUFFIX}")
