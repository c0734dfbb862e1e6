"""Which experiment each step of a lesson's guide shows, and how a lesson gets back to its first step."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from nnsim.documents import files
from nnsim.documents.document import Document, GuideStep, Scene, Viewing
from nnsim.engine.core.run import Run

# The parts of the viewing that a step can set.
VIEWING_FIELDS = ("view", "enlarged", "step_size", "speed")


class Bookmark(NamedTuple):
    """How things stood at some point in a lesson."""

    experiment: Run
    viewing: Viewing

    @classmethod
    def of(cls, document: Document) -> "Bookmark":
        return cls(document.experiment.copy(), copy.copy(document.viewing))


def scene_at(guide: Sequence[GuideStep], index: int) -> Scene | None:
    """A step with no scene of its own goes on from the last one that had."""
    return next((step.scene for step in reversed(guide[: index + 1]) if step.scene), None)


def reordered(guide: Sequence[GuideStep], order: Sequence[int]) -> list[GuideStep]:
    """The steps with these indexes, each still showing the experiment that it showed before."""
    steps: list[GuideStep] = []
    for index in order:
        scene = scene_at(guide, index)
        inherits = scene == scene_at(steps, len(steps))
        steps.append(guide[index] if inherits else structs.replace(guide[index], scene=scene))
    return steps


def inserted(guide: Sequence[GuideStep], index: int, step: GuideStep) -> list[GuideStep]:
    """The steps after the new one do not take up its scene."""
    steps = [*guide[:index], step, *guide[index:]]
    if step.scene and index < len(guide):
        steps[index + 1] = structs.replace(guide[index], scene=scene_at(guide, index))
    return steps


def has_begun(document: Document) -> bool:
    """Whether it is a lesson that has gone past the start of its first step."""
    return bool(document.about.guide and (document.viewing.guide_step or document.viewing.guide_actions))


def with_first_scene(document: Document, start: Bookmark) -> Document:
    """A lesson that is saved part of the way through has to hold its `start` too, to reopen there."""
    if not has_begun(document) or document.about.guide[0].scene:
        return document
    first, *rest = document.about.guide
    unset = {name: getattr(start.viewing, name) for name in VIEWING_FIELDS if getattr(first, name) is None}
    first = structs.replace(first, scene=files.scene_of(start.experiment), **unset)
    return replace(document, about=structs.replace(document.about, guide=[first, *rest]))


def turn_to(viewing: Viewing, guide: Sequence[GuideStep], index: int) -> None:
    viewing.guide_step, viewing.guide_actions = index, 0
    for name in VIEWING_FIELDS:
        if (value := getattr(guide[index], name)) is not None:
            setattr(viewing, name, value)


def rewind(document: Document) -> Bookmark | None:
    """Put a lesson back at its first step. Returns where it was, if that was anywhere else."""
    if not has_begun(document):
        return None
    left = Bookmark.of(document)
    turn_to(document.viewing, document.about.guide, 0)
    if scene := document.about.guide[0].scene:
        document.experiment = files.restore_scene(scene)
    return left
