"""The frame that every kind of experiment shares: set-up, stage, explanation and time."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import ClassVar, Generic, NamedTuple

from PySide6.QtCore import QMimeData, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLayout, QMenu, QScrollArea, QStackedWidget, QWidget

from nnsim.app.jobs import Job
from nnsim.app.player import Player
from nnsim.app.session import Session
from nnsim.app.translation import say
from nnsim.documents.document import E
from nnsim.documents.outputs import check_output
from nnsim.documents.writing import write_whole
from nnsim.engine.core.exercises import Exercise, Question
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.run import Moment
from nnsim.gui.widgets import file_dialogs
from nnsim.gui.widgets.commands import Menu
from nnsim.gui.widgets.controls import text_button
from nnsim.gui.widgets.job_bar import JobBar
from nnsim.gui.widgets.layouts import STRETCH, column, panel, row
from nnsim.gui.widgets.notices import Notice, NoticeBar
from nnsim.gui.widgets.plots.timeline import TimelinePlot
from nnsim.gui.widgets.theme import px, theme
from nnsim.gui.widgets.views import Views, ViewSwitcher
from nnsim.gui.workbench import handles
from nnsim.gui.workbench.explanation import ExplanationPanel
from nnsim.gui.workbench.pacing import Throttle
from nnsim.gui.workbench.side_column import SideColumn
from nnsim.gui.workbench.teaching.author import AuthorBar
from nnsim.gui.workbench.teaching.guide import GuideBar
from nnsim.gui.workbench.teaching.lesson_player import LessonPlayer
from nnsim.gui.workbench.teaching.quiz import QuizPanel
from nnsim.gui.workbench.transport import Transport

# The least time between redrawings during a fast run. Words change no faster than anyone could read them.
WORDS_SECONDS, CURVE_SECONDS = 0.12, 0.06
REPLAY_SECONDS = 0.25


class StepSize(NamedTuple):
    caption: str
    length: float = 1.0  # of its animation, relative to other sizes


class FileExport(NamedTuple):
    """Something that File ▸ Export can write. `make` may raise a Refusal."""

    caption: str
    suffix: str
    make: Callable[[], bytes]


class Workbench(QWidget, Generic[E]):
    """A subclass builds its parts, passes them to `assemble`, and draws the session's experiment.

    It keeps nothing that must outlive it: a change of theme, language or size builds it anew.
    With `theme().compact`, as when presenting, it may have as little as 480 × 300 for its stage.
    """

    # Files with these suffixes open in a new workbench of this kind, unless the one in front takes them.
    suffixes: ClassVar[tuple[str, ...]] = ()
    # The step size of a recording, if not the user's own.
    recorded_size: ClassVar[str] = ""
    # Whether it has `question` and `exercise`.
    examines: ClassVar[bool] = False

    def __init__(self, session: Session[E], sizes: Mapping[str, StepSize]) -> None:
        super().__init__()
        self.session = session
        self.player = Player(session, {key: size.length for key, size in sizes.items()}, theme().still)
        self.player.setParent(self)
        self.lesson_player = LessonPlayer(self)
        self.guide, self.author = GuideBar(self), AuthorBar(self)
        self.notices = NoticeBar()
        self.explanation, self.quiz = ExplanationPanel(), QuizPanel()
        self.transport = Transport(session, self.player, {key: size.caption for key, size in sizes.items()})
        self.timeline = TimelinePlot()
        self.corner = row()  # for the window's own buttons, when it shows no tabs
        self.export_job = Job(self)
        self.export_bar = JobBar(self.export_job)
        self._view = Throttle(self._refresh_view)
        self._words = Throttle(self._refresh_words, WORDS_SECONDS)
        self._curve = Throttle(self.timeline.draw, CURVE_SECONDS)
        self._replay = Throttle(self._refresh_all, REPLAY_SECONDS)
        self._edited = True  # since the last refresh, so the user must see all of its effect at once
        self._drawn_shape = self.shape()
        self._revealed: Moment | None = None
        self._essentials: QWidget | None = None

    # What each kind provides

    @classmethod
    def blank(cls) -> E:
        """The experiment that New opens."""
        raise NotImplementedError

    @classmethod
    def paint_thumbnail(cls, experiment: E, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def refresh_stage(self) -> None:
        """Called on every change and for every frame of an animation."""
        raise NotImplementedError

    def refresh_details(self) -> None:
        """Bring the set-up, explanation, notice and timeline up to date, and offer the views that apply."""
        raise NotImplementedError

    def shape(self) -> object:
        """What the parts must agree on. An edit can change it, and so can a run that passes a logged edit."""
        return None

    def cancel_interaction(self) -> None:
        """The `shape` has changed: abandon any gesture, field or menu that was begun on the old one."""
        menu = QApplication.activePopupWidget()
        if isinstance(menu, QMenu) and (owner := menu.parentWidget()) and self.isAncestorOf(owner):
            menu.close()

    def menus(self) -> list[Menu]:
        """This workbench's own menus in the menu bar."""
        return []

    def receive(self, content: QMimeData) -> bool:
        """Take something pasted or dropped. False means that it is of no use here."""
        return False

    def unfinished(self) -> str:
        """What to ask before closing, if there is work that saving would not keep."""
        return ""

    def exports(self) -> list[FileExport]:
        return []

    def question(self) -> Question | None:
        """About the next number. While `session.quizzing`, the stage must not give it away."""
        return None

    @classmethod
    def exercise(cls, experiment: E, variant: int) -> tuple[Exercise, Callable[[QPainter, QRectF], None]]:
        """A worksheet's page and what paints its figure. Variant 0 is the experiment as it stands."""
        raise NotImplementedError

    # The frame

    def assemble(
        self,
        setup: QWidget,
        stage: QWidget,
        views: Views,
        essentials: QWidget | None = None,
        controls: Mapping[str, QWidget] | None = None,
    ) -> None:
        """`essentials` is the part of `setup`, such as the samples, that the compact frame keeps.

        `controls` are what a lesson can point at, work or hide. Their names are part of the file format.
        """
        self.own_controls = dict(controls or {})
        self.views = ViewSwitcher(self.session.document, views)
        self.stage_area = QStackedWidget()
        self.stage_area.addWidget(stage)
        self._split = SideColumn(self.explanation, self.quiz)
        self._aside = panel(column(self._split, margins=(12, 6, 10, 6)), "aside")
        self._lay_out(setup, essentials)
        for key in self.session.document.about.hidden:
            if control := self.own_controls.get(key):
                handles.hide_for_good(control)
        self._connect()
        self.follow_viewing()

    def offstage(self, caption: str, run: Callable[[], object]) -> QWidget:
        """An unseen button, so that a lesson can name a menu's command as it would a control."""
        button = text_button(caption, run)
        button.setParent(self)
        button.hide()
        return button

    def controls(self) -> dict[str, QWidget]:
        shared = {
            "curve": self.timeline,
            "explanation": self.explanation,
            "views": self.views,
            "offer": self.notices.buttons[0],
        }
        return {**self.transport.controls(), **shared, **self.own_controls}

    def refresh(self, at_once: bool = False) -> None:
        if (shape := self.shape()) != self._drawn_shape:
            self._drawn_shape, at_once = shape, True
            self.cancel_interaction()
        at_once, self._edited = at_once or self._edited, False
        if at_once or not (self.player.replaying or self.player.fast_forwarding):
            self._refresh_all()
        elif self.player.replaying:  # Drawing the states on the way would only delay the one that is wanted.
            self._replay.draw_if_due()
        else:
            self.refresh_stage()
            # A frame has room for only one of these two.
            min(self._words, self._curve, key=lambda part: part.due_at).draw_if_due()
            self._view.draw_if_due()

    def follow_viewing(self) -> None:
        """The document's view, step size or speed has been set from outside."""
        self._place_views()
        self.views.arrange()
        self.refresh(at_once=True)
        self._point_later.start()

    @property
    def asking(self) -> Question | None:
        """The question that awaits the class's answer."""
        return self.quiz.question if self.session.quizzing else None

    def refuse(self, message: Message) -> None:
        self.notices.tell(Notice(say(message), "warning"))

    def ask_to_import(self, title: str, name_filter: str) -> list[Path]:
        paths = file_dialogs.ask_to_open(self, title, name_filter)
        self.session.add_inputs(paths)
        return paths

    def ask_to_export(self, title: str, stem: str, suffixes: Iterable[str]) -> Path | None:
        """The path ends in one of `suffixes`: the one typed, or else that of the chosen file type."""
        name_filter = ";;".join(f"{suffix[1:].upper()} (*{suffix})" for suffix in suffixes)
        return file_dialogs.ask_to_save(self, title, name_filter, stem.replace(".", "-"), self.session.inputs)

    def export(self, path: Path | None, make: Callable[[], bytes]) -> None:
        """With no `path`, the user has cancelled. `make` may raise a Refusal."""
        if path is None:
            return
        try:
            check_output(path, [path.suffix.lower()], self.session.inputs)
            write_whole(path, make())
        except Refusal as refusal:
            file_dialogs.complain(self, refusal)
        else:
            self.notices.tell(Notice(self.tr("Saved “{name}”.").format(name=path.name), "good"))

    def toggle_authoring(self) -> None:
        self.session.authoring = not self.session.authoring
        self.follow_viewing()

    def toggle_quiz(self) -> None:
        self.player.pause()
        self.session.quizzing = not self.session.quizzing
        self._revealed = self.quiz.question = None
        self.follow_viewing()
        self.session.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        least = (184, 264) if self._essentials else (226, 284)
        self.setup_area.setFixedWidth(max(px(least[0]), min(round(self.width() * 0.181), px(300))))
        self._aside.setFixedWidth(max(px(least[1]), min(round(self.width() * 0.26), px(520))))
        self._point_later.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._point_later.start()

    def _lay_out(self, setup: QWidget, essentials: QWidget | None) -> None:
        compact = theme().compact
        self.setup_area = QScrollArea(widgetResizable=True)
        if compact and not self.session.shows_setup:
            # The rest of the set-up lives on unseen, where a guide step can still work it.
            setup.setParent(self)
            setup.hide()
            setup, self._essentials = panel(column(essentials, STRETCH)), essentials
        setup.setObjectName("setupBody")
        setup.setContentsMargins(px(8 if compact else 14), px(8), px(6 if compact else 12), px(6))
        self.setup_area.setObjectName("setup")
        self.setup_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setup_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setup_area.setWidget(setup)
        if compact and not self.session.shows_setup and essentials is None:
            self.setup_area.hide()
        self.setLayout(self._compact_frame() if compact else self._full_frame())

    def _full_frame(self) -> QLayout:
        above, below = (self.guide, self.author), (self.export_bar, self.notices)
        centre = column(*above, (self.stage_area, 1), *below, spacing=6, margins=(14, 8, 14, 6))
        middle = row(self.setup_area, (centre, 1), self._aside, spacing=0)
        time = panel(row(self.transport, (self.timeline, 1), spacing=24, margins=(14, 3, 12, 2)), "time")
        time.setFixedHeight(px(110))
        return column((middle, 1), time, spacing=0)

    def _compact_frame(self) -> QLayout:
        """In large type the explanation and the view need the window's whole height."""
        guide = column(self.guide, self.author, spacing=0, margins=(6, 4, 6, 4))
        centre = column((self.stage_area, 1), self.export_bar, self.notices, spacing=4, margins=(8, 2, 8, 2))
        time = panel(row(self.transport, (self.timeline, 1), self.corner, margins=(8, 3, 6, 2)), "time")
        time.setFixedHeight(px(62))
        left = column(guide, (row(self.setup_area, (centre, 1), spacing=0), 1), time, spacing=0)
        return row((left, 1), self._aside, spacing=0)

    def _connect(self) -> None:
        # The ring round a named control waits until the layout has settled.
        self._point_later = QTimer(self, singleShot=True, interval=0)
        self._point_later.timeout.connect(self.guide.refresh)
        self.setup_area.verticalScrollBar().valueChanged.connect(self.guide.refresh)
        self.setup_area.verticalScrollBar().rangeChanged.connect(self.guide.refresh)
        self.views.resized.connect(self.follow_viewing)
        self.explanation.spread.connect(self._place_views)
        self.timeline.dragged.connect(self._seek)
        self.player.animated.connect(self.refresh_stage)
        self.player.started.connect(self.notices.dismiss)
        self.player.started.connect(self._cancel_replay)
        self.quiz.revealed.connect(self._reveal)
        self.quiz.went_on.connect(self._ask_on)
        self.quiz.ended.connect(self.toggle_quiz)
        self.export_job.refused.connect(self.refuse)
        self.player.started.connect(self.transport.refresh)
        self.player.started.connect(self._replay.postpone)
        self.player.warned.connect(self.refuse)
        self.session.edited.connect(self._note_edit)
        self.session.edited.connect(self.notices.dismiss)
        self.session.refused.connect(self.refuse)
        self.session.changed.connect(self._follow_change)

    def _note_edit(self) -> None:
        self._edited = True

    def _follow_change(self) -> None:
        if not self.player.travelling:
            self._cancel_replay()
        self.refresh()

    def _cancel_replay(self) -> None:
        """Going back replays from an earlier checkpoint. If that is interrupted, the run is where it was."""
        self.session.experiment.timeline.cancel_replay()

    def _refresh_all(self) -> None:
        self.refresh_stage()
        self._refresh_words()
        self.timeline.draw()
        self._refresh_view()

    def _refresh_words(self) -> None:
        self.transport.refresh()
        self.refresh_details()
        if self.session.quizzing:
            self._ask()
        self._split.fit_formula(self.player.fast_forwarding)
        self.guide.refresh()
        self.author.refresh()

    def _refresh_view(self) -> None:
        if not self.session.quizzing:
            self.views.refresh()

    def _ask(self) -> None:
        """After a reveal the step's own explanation stays until the class is ready to go on."""
        question = None if self.player.playing else self.question()
        holding = self._revealed == self.session.experiment.moment
        before = self.quiz.question
        self.quiz.pose(None if holding else question, can_go_on=question is not None or self.player.playing)
        if self.quiz.question != before:
            self.refresh_stage()
        if question and not holding:
            self.explanation.ask(question.working)

    def _reveal(self) -> None:
        if self.quiz.question:
            self._revealed = self.quiz.question.answered_at
            self.player.seek(self._revealed, animated=True)

    def _ask_on(self) -> None:
        self._revealed = None
        self.player.pause()
        self.refresh()

    def _seek(self, time: float) -> None:
        self.player.seek(self.session.experiment.moment_at(time))
        if self.player.replaying:  # The window follows the drag, if only from checkpoint to checkpoint.
            self.refresh(at_once=True)

    def _place_views(self) -> None:
        quizzing = self.session.quizzing
        self.stage_area.removeWidget(self.views)
        self.quiz.setVisible(quizzing)
        if self.session.document.viewing.enlarged and not quizzing:
            self.stage_area.setCurrentIndex(self.stage_area.addWidget(self.views))
            self.views.show()
        else:
            self._split.addWidget(self.views)
            self.views.setVisible(not quizzing and not self.explanation.spread_button.isChecked())
            self._split.share_out()
