"""Reading, working, copying and hiding any control, so that a lesson can name one as data."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from nnsim.engine.core.numerals import LARGEST_TYPED
from nnsim.gui.widgets.controls import Choice, NumberField, Segmented, Slider, Tick, text_button
from nnsim.gui.widgets.forms import Form
from nnsim.gui.widgets.theme import px

Value = str | float | bool | None


def caption_of(control: QWidget) -> str:
    text = control.text().replace("&&", "&") if isinstance(control, QAbstractButton) else ""
    return text or control.accessibleName()


def can_be_worked(control: QWidget) -> bool:
    return isinstance(control, Choice | Segmented | NumberField | Slider | QLineEdit | QAbstractButton)


def value_of(control: QWidget) -> Value:
    """As a file stores it: a choice's key as text, and None for a button."""
    if isinstance(control, Choice | Segmented):
        return str(control.value)
    if isinstance(control, NumberField):
        return control.value
    if isinstance(control, Slider):
        return control.value()
    if isinstance(control, QLineEdit):
        return control.text()
    return control.isChecked() if isinstance(control, Tick) else None


def work(control: QWidget, value: Value) -> None:
    """Do what a user would do to give the control this value. A value that it cannot take is ignored."""
    number = value if isinstance(value, float | int) and abs(value) <= LARGEST_TYPED else None
    if isinstance(control, Choice | Segmented):
        for key in control.options:
            if str(key) == value and key != control.value:
                control.show_value(key)
                control.chosen.emit(key)
    elif isinstance(control, NumberField):
        if number is not None and number != control.value:
            control.chosen.emit(int(number) if control.whole else float(number))
    elif isinstance(control, QLineEdit):
        if isinstance(value, str):
            control.setText(value)
            control.textEdited.emit(value)
            control.editingFinished.emit()
    elif isinstance(control, Slider):
        control.gesture = object()
        control.setValue(control.value() if number is None else int(number))
    elif isinstance(control, QAbstractButton) and not (
        isinstance(control, Tick) and control.isChecked() == value
    ):
        control.click()


def twin_of(control: QWidget) -> QWidget | None:
    """A second control that works the first, for when that is out of sight. Call `follow` to update it."""
    twin: Choice | NumberField | Slider | Tick
    if isinstance(control, Choice | Segmented):
        twin = Choice(control.options)
    elif isinstance(control, NumberField):
        twin = NumberField(control.whole)
        twin.refused.connect(control.refused)
    elif isinstance(control, Slider):
        twin = Slider(control.minimum(), control.maximum())
    elif isinstance(control, Tick):
        twin = Tick(caption_of(control))
    else:
        return (
            text_button(caption_of(control), control.click) if isinstance(control, QAbstractButton) else None
        )

    def pass_on(value: Value) -> None:
        if isinstance(control, Slider) and isinstance(twin, Slider):
            control.gesture = twin.gesture
            control.setValue(twin.value())
        else:
            work(control, str(value) if isinstance(twin, Choice) else value)

    twin.chosen.connect(pass_on)
    twin.setAccessibleName(caption_of(control))
    twin.setToolTip(control.toolTip())
    if not isinstance(twin, Tick):
        twin.setFixedWidth(px(84 if isinstance(twin, NumberField) else 136))
    return twin


def follow(twin: QWidget, control: QWidget) -> None:
    if isinstance(twin, Choice) and isinstance(control, Choice | Segmented):
        twin.set_options(control.options)
        twin.show_value(control.value)
    elif isinstance(twin, NumberField | Slider | Tick):
        twin.show_value(value_of(control))  # type: ignore[arg-type]


def hide_for_good(control: QWidget) -> None:
    """Hide it for good, whatever its workbench later says about its visibility."""
    form = control.parentWidget()
    if isinstance(form, Form):
        form.hide_for_good(control)
    else:
        control.setFixedSize(0, 0)
        control.setFocusPolicy(Qt.FocusPolicy.NoFocus)
