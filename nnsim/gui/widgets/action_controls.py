"""The control and the menu command that perform a named action."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QAbstractButton, QWidget

from nnsim.app.actions import Action, ChoiceAction, FlagAction, NumberAction, SliderAction, ValueAction
from nnsim.app.controller import Controller
from nnsim.gui.widgets.commands import Command
from nnsim.gui.widgets.controls import Choice, NumberField, Slider, Tick, text_button
from nnsim.gui.widgets.escaping import as_tooltip
from nnsim.gui.widgets.forms import Form


def control_for(controller: Controller, name: str, action: Action | None = None) -> Any:
    """The usual control for this type of action. Its workbench keeps it up to date, if it is told of it."""
    action, perform = action or controller.actions()[name], partial(controller.perform, name)
    control: Any
    match action:
        case FlagAction():
            control = Tick(action.caption)
        case ChoiceAction():
            control = Choice(action.options)
        case NumberAction():
            control = NumberField(action.whole)
            control.refused.connect(controller.session.refused)
        case SliderAction():
            control = Slider(0, action.most)
        case _:
            return text_button(action.caption, perform, action.tip)
    control.chosen.connect(lambda value: perform(value, getattr(control, "gesture", None)))
    control.setAccessibleName(action.caption)
    control.setToolTip(as_tooltip(action.tip))
    return control


def show_action(control: QWidget, action: Action) -> None:
    """Bring a control up to date. One that is not of the usual type is left to its owner."""
    if isinstance(control, Choice) and isinstance(action, ChoiceAction):
        control.set_options(action.options)
    if isinstance(control, Tick | Choice | NumberField | Slider) and isinstance(action, ValueAction):
        control.show_value(action.value)
    if isinstance(form := control.parentWidget(), Form):
        form.show_row(control, action.relevant)


class ActionForm(Form):
    """A row for each of the actions `names`."""

    def __init__(self, controller: Controller, names: Iterable[str]) -> None:
        super().__init__()
        actions = controller.actions()
        self.controls = {name: control_for(controller, name, actions[name]) for name in names}
        for name, control in self.controls.items():
            self.add("" if isinstance(control, QAbstractButton) else actions[name].caption, control)


def command_for(controller: Controller, name: str, shortcut: str = "") -> Command:
    """For an action that takes no value, or a flag, which it toggles."""

    def now() -> Any:
        return controller.actions()[name]

    if isinstance(action := now(), FlagAction):
        toggle = Command(action.caption, lambda: controller.perform(name, not now().value), shortcut)
        return replace(toggle, checked=lambda: now().value)
    return Command(action.caption, partial(controller.perform, name), shortcut, enabled=lambda: now().enabled)


def commands_for(controller: Controller, name: str, shortcuts: Iterable[str] = ()) -> list[Command]:
    """One for each option of a choice. The present one is ticked, if there is such a thing."""

    def now() -> Any:
        return controller.actions()[name]

    def is_chosen(key: object) -> bool:
        return now().value == key

    def choose(key: object) -> None:
        if not is_chosen(key):
            controller.perform(name, key)

    action, keys = now(), iter(shortcuts)
    ticks = action.value is not None
    return [
        Command(caption, partial(choose, key), next(keys, ""), partial(is_chosen, key) if ticks else None)
        for key, caption in action.options.items()
    ]
