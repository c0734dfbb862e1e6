"""A document: one experiment, the words that go with it, and how it was being watched."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from nnsim.engine.core.run import Run

if TYPE_CHECKING:
    from nnsim.data.tables.draft import Draft

E = TypeVar("E", bound=Run)

# The same words by language code, such as {"en": "Letters", "zh": "字母"}.
Text = dict[str, str]


def in_language(text: Text, language: str) -> str:
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


class Record(Struct, forbid_unknown_fields=True):
    """A part of the file format. A field that nothing reads is refused rather than lost."""


Speed = Annotated[int, Meta(ge=0, le=100)]


# A whole experiment, as the file stores one.
Scene = dict[str, Any]

# What a named action is given.
Value = str | float | bool | None


class Move(Record, omit_defaults=True):
    """Perform the action that `control` names, with its `value` if it takes one. Or take up a `scene`."""

    control: str = ""
    value: Value = None
    scene: Scene | None = None


class GuideStep(Record, omit_defaults=True):
    """A step points at `control`. Arriving at it takes up the `scene`, and whatever of the viewing it sets.

    Each of its `actions` is what one press of a clicker does.
    """

    text: Text
    control: str = ""
    actions: list[list[Move]] = []
    view: str | None = None
    enlarged: bool | None = None
    step_size: str | None = None
    speed: Speed | None = None
    scene: Scene | None = None


class About(Record):
    """`playlist` and `order` place a lesson in the gallery. `hidden` names controls, or view:NAME."""

    title: Text = {}
    summary: Text = {}
    playlist: str = ""
    order: int = 0
    guide: list[GuideStep] = []
    supervised: bool = False
    hidden: list[str] = []
    keywords: str = ""  # for the gallery's search, beside the lesson's own words


class Viewing(Record):
    """An empty or unknown `step_size` or `view` means the workbench's first."""

    guide_step: Annotated[int, Meta(ge=0)] = 0
    guide_actions: Annotated[int, Meta(ge=0)] = 0  # how many of that step's have been done
    step_size: str = ""
    speed: Speed = 55
    view: str = ""
    enlarged: bool = False


@dataclass
class Document(Generic[E]):
    """`draft` is an import under way. It goes into a safety copy, but not into the document's file."""

    experiment: E
    about: About = field(default_factory=About)
    viewing: Viewing = field(default_factory=Viewing)
    draft: "Draft | None" = None
