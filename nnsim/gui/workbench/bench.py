"""What the three workbenches add to the frame: settings bound to the experiment, and a trail of questions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QMimeData

from nnsim.app.session import Session
from nnsim.app.translation import say
from nnsim.documents.document import E
from nnsim.engine.core.formula import Explanation
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.numerals import significant
from nnsim.gui.widgets.controls import Choice, NumberField
from nnsim.gui.widgets.forms import Form
from nnsim.gui.widgets.notices import Offer
from nnsim.gui.workbench.workbench import StepSize, Workbench
from nnsim.studies.lists import OtherData

C = TypeVar("C", Choice, NumberField)


class Bench(Workbench[E]):
    """The experiment has a `state`, and `configure(**changes)`."""

    def __init__(self, session: Session[E], sizes: Mapping[str, Message]) -> None:
        super().__init__(session, {key: StepSize(say(caption)) for key, caption in sizes.items()})
        self.settings: dict[str, Choice | NumberField] = {}
        self._questions: list[Any] = []
        self._asked_of: object = None
        self.explanation.card.asked.connect(lambda subject: self.ask(*self._questions, subject))
        self.explanation.went_back.connect(lambda: self.ask(*self._questions[:-1]))

    @property
    def experiment(self) -> E:
        return self.session.experiment

    def add_setting(self, form: Form, field: str, caption: str, control: C, tip: str) -> C:
        self.settings[field] = form.add(caption, control, tip)
        control.chosen.connect(lambda value: self.configure(**{field: value}))
        if isinstance(control, NumberField):
            control.refused.connect(self.refuse)
        return control

    def show_settings(self, values: Mapping[str, Any]) -> None:
        for field, control in self.settings.items():
            control.show_value(values[field])

    def configure(self, **change: Any) -> None:
        name = self.settings[next(iter(change))].accessibleName()
        self.session.edit(name, lambda experiment: experiment.configure(**change))  # type: ignore[attr-defined]

    def offer(self, caption: str, **change: Any) -> Offer:
        """A button that changes a setting and runs again."""
        return self.offer_to(caption, partial(self.configure, **change))

    def offer_to(self, caption: str, edit: Callable[[], object]) -> Offer:
        def accept() -> None:
            edit()
            self.player.play()

        return Offer(caption, accept)

    def ask_for_list(self, title: str, suffixes: Sequence[str], take: Callable[[Path], object]) -> None:
        kinds, anything = self.tr("Text and tables"), self.tr("All files")
        for path in self.ask_to_import(title, f"{kinds} (*{' *'.join(suffixes)});;{anything} (*)")[:1]:
            try:
                take(path)
            except Refusal as refusal:
                self.refuse(refusal.message)

    def receive_list(
        self, content: QMimeData, suffixes: Sequence[str], take: Callable[[Path], object]
    ) -> bool:
        """A table of another kind is left for a network to learn from."""
        paths = [Path(url.toLocalFile()) for url in content.urls()]
        if len(paths) != 1 or paths[0].suffix.lower() not in suffixes:
            return False
        try:
            take(paths[0])
        except OtherData:
            return False
        except Refusal as refusal:
            self.refuse(refusal.message)
        return True

    @property
    def subject(self) -> Any:
        """What the user last asked about. A step or an edit drops the question."""
        if self._asked_of is not self.experiment.state:
            self._questions = []
        return self._questions[-1] if self._questions else None

    def ask(self, *questions: object) -> None:
        self._questions, self._asked_of = list(questions), self.experiment.state
        self.refresh(at_once=True)

    def show_explanation(self, explain: Callable[[E, Any], Explanation]) -> None:
        subject = self.subject
        self.explanation.explain(explain(self.experiment, subject), can_go_back=subject is not None)

    def status(self, energy: float, *parts: str) -> str:
        shown = self.tr("energy {energy}").format(energy=significant(round(energy, 9)))
        return "  ·  ".join([*(parts if self.experiment.moment.position else [self.tr("Start")]), shown])
