"""Writing a lesson in the window: each step is made from how things stand now."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton, QWidget

from nnsim.app.actions import Action, ChoiceAction, Value
from nnsim.app.controller import Controller
from nnsim.app.translation import language, localised
from nnsim.documents import files, guides
from nnsim.documents.document import SCENE, GuideStep, Move, Scene
from nnsim.gui.widgets.commands import SEPARATOR, Command, Entry, Menu, pop_up
from nnsim.gui.widgets.controls import icon_button, text_button
from nnsim.gui.widgets.escaping import as_caption
from nnsim.gui.widgets.layouts import column, label, row
from nnsim.gui.widgets.theme import px
from nnsim.gui.widgets.views import ViewSwitcher


class AuthorBar(QFrame):
    """Words are written in the window's language; the other languages' are kept."""

    def __init__(
        self,
        controller: Controller,
        controls: Mapping[str, QWidget],
        hideable: Collection[str],
        views: ViewSwitcher,
    ) -> None:
        super().__init__()
        self.setObjectName("guide")
        self._controller, self._controls, self._hideable, self._views = controller, controls, hideable, views
        self._session, self._lesson_player = controller.session, controller.lesson_player
        self._gesture = object()  # One visit to a field is one undo step.
        self.title = self._field(self.tr("The lesson's title"), self._retitle)
        self.text = self._field(self.tr("What this step asks the class to do"), self._reword)
        self.count = label(tone="accent", bold=True)
        turn = self._lesson_player.turn
        self.previous = icon_button("chevron-left", self.tr("Previous guide step"), partial(turn, -1))
        self.next = icon_button("chevron-right", self.tr("Next guide step"), partial(turn, +1))
        self.add_button = text_button(
            self.tr("Add step"),
            self.add_step,
            self.tr("A new step after this one, with the experiment and the view as they are now"),
        )
        self.step_menu = self._menu_button(self.tr("This step ▾"), self._step_commands)
        self.hide_menu = self._menu_button(self.tr("Hide ▾"), self._hiding_commands)
        self.done_button = text_button(self.tr("Done"), controller.toggle_authoring)
        self.summary = label(tone="muted", size=13.5, wrap=True)
        top = row(
            (self.title, 1), self.add_button, self.step_menu, self.hide_menu, self.done_button, spacing=4
        )
        middle = row(self.count, (self.text, 1), self.previous, self.next, spacing=4)
        self.setLayout(column(top, middle, self.summary, spacing=3, margins=(10, 6, 6, 4)))
        self._lesson_player.turned.connect(self._end_gesture)
        self._lesson_player.turned.connect(self.refresh)

    def refresh(self) -> None:
        self.setVisible(self._session.file.authoring)
        if not self._session.file.authoring:
            return
        about, step, index = self._session.document.about, self._lesson_player.step, self._lesson_player.index
        for field, words in ((self.title, about.title), (self.text, step.text if step else {})):
            if field.text().strip() not in (localised(words), words.get(language())):
                field.setText(localised(words))
                field.setCursorPosition(0)
        self.count.setText(
            self.tr("{step} of {steps}").format(step=index + bool(step), steps=len(about.guide))
        )
        for control in (self.text, self.step_menu):
            control.setEnabled(step is not None)
        self.previous.setEnabled(index > 0)
        self.next.setEnabled(index < len(about.guide) - 1)
        self.summary.setText(
            self._describe(step) if step else self.tr("Arrange the experiment, then add a step.")
        )

    def add_step(self) -> None:
        guide = self._session.document.about.guide
        index = self._lesson_player.index + 1 if guide else 0
        step = GuideStep(
            {}, scene=self._new_scene(index), experiment=self._session.id, **self._present_view()
        )
        self._lesson_player.rewrite(self.tr("Add step"), guides.inserted(guide, index, step), index)
        self.text.setFocus()

    def _new_scene(self, index: int) -> Scene | None:
        """None if the experiment is as it was at the step before, so that a student's work carries on."""
        guide, scene = self._session.document.about.guide, files.scene_of(self._session.experiment)
        if not guide:
            return scene
        start = self._session.file.lesson_start.experiments[self._session.id]
        before = guides.last_scene(guide[:index], self._session.id) or files.scene_of(start)
        return None if scene == before else scene

    def _field(self, hint: str, typed: Callable[[str], None]) -> QLineEdit:
        """Each key goes into the document, so that nothing depends on pressing Enter."""
        field = QLineEdit(placeholderText=hint)
        field.setAccessibleName(hint)
        field.setMinimumSize(px(60), px(28))
        field.textEdited.connect(lambda text: typed(text.strip()))
        field.editingFinished.connect(self._end_gesture)
        field.returnPressed.connect(field.clearFocus)
        return field

    def _end_gesture(self) -> None:
        self._gesture = object()

    def _menu_button(self, caption: str, entries: Callable[[], list[Entry]]) -> QPushButton:
        button: QPushButton = text_button(
            caption, lambda: pop_up(entries(), button, button.rect().bottomLeft())
        )
        return button

    def _present_view(self) -> dict[str, Any]:
        viewing = self._session.document.viewing
        return {
            "view": self._views.current,
            "enlarged": viewing.enlarged,
            "step_size": self._controller.player.size,
            "speed": viewing.speed,
        }

    def _captions(self) -> dict[str, str]:
        """Of everything that a step can name."""
        captions = {key: control.accessibleName() or key for key, control in self._controls.items()}
        return captions | {key: action.caption for key, action in self._controller.actions().items()}

    def _describe(self, step: GuideStep) -> str:
        captions = {SCENE: self.tr("a scene"), **self._captions()}
        parts = [self.tr("Sets the scene.")] if step.scene is not None else []
        if step.control:
            parts.append(
                self.tr("Points at {control}.").format(control=captions.get(step.control, step.control))
            )
        moves = [captions.get(move.action, self.tr("an edit")) for action in step.actions for move in action]
        parts.append(
            self.tr("Page Down: {actions}.").format(actions=", ".join(moves) or self.tr("the next step"))
        )
        return " ".join(parts)

    def _step_commands(self) -> list[Entry]:
        step, index = self._lesson_player.step, self._lesson_player.index
        assert step is not None
        captions, count = self._captions(), len(self._session.document.about.guide)
        pointers: list[Entry] = [
            Command(
                as_caption(caption),
                partial(self._change, control=key),
                checked=partial(step.control.__eq__, key),
            )
            for key, caption in {"": self.tr("Nothing"), **captions}.items()
        ]

        def add_scene() -> None:
            self._add_move(Move(SCENE, files.scene_of(self._session.experiment)))

        actions: list[Entry] = [Command(self.tr("Go to the experiment as it is now"), add_scene), SEPARATOR]
        actions += [self._adding(name, action) for name, action in self._controller.actions().items()]
        return [
            Menu(self.tr("Point at"), pointers),
            Menu(self.tr("Add an action for Page Down"), actions),
            Command(
                self.tr("Remove the actions"),
                partial(self._change, actions=[]),
                enabled=lambda: bool(step.actions),
            ),
            SEPARATOR,
            Command(self.tr("Use the present view and speed"), lambda: self._change(**self._present_view())),
            Command(
                self.tr("Set the scene as it is now"),
                lambda: self._change(
                    scene=files.scene_of(self._session.experiment), experiment=self._session.id
                ),
            ),
            Command(
                self.tr("Remove the scene"),
                partial(self._change, scene=None),
                enabled=lambda: step.scene is not None,
            ),
            SEPARATOR,
            Command(self.tr("Move earlier"), partial(self._move, -1), enabled=lambda: index > 0),
            Command(self.tr("Move later"), partial(self._move, +1), enabled=lambda: index < count - 1),
            Command(self.tr("Delete this step"), self._delete),
        ]

    def _adding(self, name: str, action: Action) -> Entry:
        def command(caption: str, value: Value) -> Command:
            return Command(as_caption(caption), partial(self._add_move, Move(name, value)))

        if isinstance(action, ChoiceAction) and action.value is None and action.options:
            options = [command(caption, str(key)) for key, caption in action.options.items()]
            return Menu(as_caption(action.caption), options)
        setting = self.tr("Set {control} as it is now").format(control=action.caption)
        return command(action.caption if action.stored is None else setting, action.stored)

    def _add_move(self, move: Move) -> None:
        if step := self._lesson_player.step:
            self._change(actions=[*step.actions, [replace(move, experiment=self._session.id)]])

    def _hiding_commands(self) -> list[Entry]:
        about = self._session.document.about

        def toggle(key: str) -> None:
            self._session.file.edit_about(
                self.tr("Hide or show a control"), replace(about, hidden=sorted({*about.hidden} ^ {key}))
            )

        def entries(captions: dict[str, str]) -> list[Entry]:
            return [
                Command(
                    as_caption(caption), partial(toggle, key), checked=partial(about.hidden.__contains__, key)
                )
                for key, caption in captions.items()
            ]

        own = {key: caption for key, caption in self._captions().items() if key in self._hideable}
        views = {f"view:{key}": caption for key, caption in self._views.captions.items()}
        return [*entries(own), SEPARATOR, Menu(self.tr("Views"), entries(views))]

    def _retitle(self, title: str) -> None:
        about = self._session.document.about
        retitled = replace(about, title={**about.title, language(): title})
        self._session.file.edit_about(self.tr("Change the title"), retitled, self._gesture)

    def _reword(self, text: str) -> None:
        if step := self._lesson_player.step:
            self._change(self._gesture, text={**step.text, language(): text})

    def _change(self, gesture: object = None, **changes: Any) -> None:
        guide, index = list(self._session.document.about.guide), self._lesson_player.index
        guide[index] = replace(guide[index], **changes)
        self._lesson_player.rewrite(self.tr("Change step"), guide, index, gesture)

    def _move(self, steps: int) -> None:
        guide, index = self._session.document.about.guide, self._lesson_player.index
        order = list(range(len(guide)))
        order.insert(index + steps, order.pop(index))
        self._lesson_player.rewrite(self.tr("Move step"), guides.reordered(guide, order), index + steps)

    def _delete(self) -> None:
        guide, index = self._session.document.about.guide, self._lesson_player.index
        rest = guides.reordered(guide, [each for each in range(len(guide)) if each != index])
        nearest = max(0, min(index, len(rest) - 1))
        self._session.undo_stack.beginMacro(self.tr("Delete step"))
        self._lesson_player.rewrite(self.tr("Delete step"), rest, nearest)
        if (scene := guides.scene_at(rest, nearest)) and scene != guides.scene_at(guide, index):
            self._session.file.replace("", {rest[nearest].experiment: files.restore_scene(scene)})
        self._session.file.bring(rest[nearest].experiment if rest else self._session.id)
        self._session.undo_stack.endMacro()
