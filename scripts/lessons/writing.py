"""What the scripts that write lessons share. Run those from the project's root."""

from typing import Any

from nnsim.documents import files, lessons
from nnsim.documents.document import About, Document, GuideStep, Move, Viewing
from nnsim.engine.experiment import Experiment

PLAY, STEP, RESET = Move("play"), Move("step"), Move("reset")


def words(english: str, chinese: str) -> dict[str, str]:
    return {"en": english, "zh": chinese}


def step(english: str, chinese: str, *actions: Move | list[Move], **staging: Any) -> GuideStep:
    """Each action is one press of the clicker. `staging` sets GuideStep's other fields."""
    presses = [action if isinstance(action, list) else [action] for action in actions]
    return GuideStep(words(english, chinese), actions=presses, **staging)


def write(name: str, about: About, experiment: Experiment, viewing: Viewing) -> None:
    files.save(Document(experiment, about, viewing), lessons.FOLDER / f"{name}{files.SUFFIX}")
