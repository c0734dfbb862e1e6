"""A document: one experiment, the words that go with it, and how it was being watched."""

from dataclasses import dataclass, field
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from nnsim.engine.experiment import Experiment

E = TypeVar("E", bound=Experiment)

# The same words by language code, such as {"en": "Letters", "zh": "字母"}.
Text = dict[str, str]


def in_language(text: Text, language: str) -> str:
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


class Record(Struct, forbid_unknown_fields=True):
    """A part of the file format. A field that nothing reads is refused rather than lost."""


class GuideStep(Record):
    text: Text


class About(Record):
    """`playlist` and `order` place a lesson in the gallery."""

    title: Text = {}
    summary: Text = {}
    playlist: str = ""
    order: int = 0
    guide: list[GuideStep] = []


class Viewing(Record):
    """An empty or unknown `step_size` or `view` means the workbench's first."""

    guide_step: Annotated[int, Meta(ge=0)] = 0
    step_size: str = ""
    speed: Annotated[int, Meta(ge=0, le=100)] = 55
    view: str = ""
    enlarged: bool = False


@dataclass
class Document(Generic[E]):
    experiment: E
    about: About = field(default_factory=About)
    viewing: Viewing = field(default_factory=Viewing)
