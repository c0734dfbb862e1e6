"""Records a workbench as a GIF, using an unseen twin so that the user's own run stays where it is."""

import copy
import io
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from nnsim.app.document_file import DocumentFile
from nnsim.app.jobs import SLICE_SECONDS
from nnsim.app.kinds import KINDS
from nnsim.app.open_document import OpenDocument
from nnsim.documents.document import Document
from nnsim.engine.core.run import Moment, Run
from nnsim.engine.core.work import Work, on_thread
from nnsim.gui.workbench.export.pictures import as_image
from nnsim.gui.workbench.workbench import Workbench

if TYPE_CHECKING:
    from PIL.Image import Image

RUN_FRAMES = 60
FRAMES_PER_STEP = 10
MOST_STEPS = 16
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 80, 1500
# A run that has not ended by then is recorded as far as it has got.
LONGEST_RUN_SECONDS = 15


def unseen_twin(document: Document, size: QSize, parent: QWidget | None = None) -> Workbench:
    """With `parent` it shares that window's style, and goes when the parent does."""
    file = DocumentFile(Document.of(document.experiment.copy(), viewing=copy.copy(document.viewing)))
    twin = KINDS[document.experiment.kind].workbench(OpenDocument(file).controller)
    file.setParent(twin)
    twin.setParent(parent, Qt.WindowType.Window)
    twin.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    twin.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    twin.resize(size)
    twin.show()
    settle(twin)
    return twin


def settle(workbench: Workbench) -> None:
    """Lay it out now, without running the event loop."""
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        workbench.refresh(at_once=True)


def play_out(experiment: Run, size: str) -> Work[None]:
    """Run to the end, yielding the share of the allowed time that has been used."""
    began = time.perf_counter()
    while not experiment.finished and (used := (time.perf_counter() - began) / LONGEST_RUN_SECONDS) < 1:
        experiment.fast_forward(size, 10**9, time.perf_counter() + SLICE_SECONDS)
        yield used


def record(twin: Workbench, whole_run: bool) -> Work[bytes]:
    """The whole run from its start, or else the next steps with their animation. It uses up `twin`."""
    frames: list[Image] = []
    try:
        for share, is_frame in _run(twin) if whole_run else _steps(twin):
            if is_frame:
                settle(twin)
                frames.append(_palette_frame(as_image(twin, 1)))
            yield 0.95 * share
    finally:
        twin.deleteLater()
    return (yield from on_thread(lambda: _encode(frames), 0.97))


def _go(experiment: Run, moment: Moment, share: float) -> Iterator[tuple[float, bool]]:
    while not experiment.go(moment, time.perf_counter() + SLICE_SECONDS):
        yield share, False


def _run(twin: Workbench) -> Iterator[tuple[float, bool]]:
    experiment = twin.session.experiment
    yield from ((0.2 * used, False) for used in play_out(experiment, twin.player.size))
    end = experiment.moment.position
    positions = sorted({round(end * frame / RUN_FRAMES) for frame in range(RUN_FRAMES + 1)})
    for done, position in enumerate(positions):
        share = 0.2 + 0.8 * done / len(positions)
        yield from _go(experiment, Moment(position), share)
        twin.session.moved.emit()
        yield share, True


def _steps(twin: Workbench) -> Iterator[tuple[float, bool]]:
    """Where an update is shown in parts, as a forward and backward pass is, this ends with that update."""
    experiment, player = twin.session.experiment, twin.player
    size = twin.recorded_size or player.size
    twin.controller.perform("step_size", size)
    yield 0, True
    for done in range(MOST_STEPS):
        here, following = experiment.moment, experiment.neighbour(size, forward=True)
        if following is None or (done and here.substep and following.position > here.position):
            return
        yield from _go(experiment, following, done / MOST_STEPS)
        player.came_from = here
        twin.session.moved.emit()
        for frame in range(FRAMES_PER_STEP + 4):
            player.progress = min(1.0, frame / FRAMES_PER_STEP)
            yield done / MOST_STEPS, True


def _palette_frame(image: QImage) -> "Image":
    from PIL import Image

    raw = Image.frombuffer(
        "RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "BGRX", image.bytesPerLine()
    )
    return raw.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def _encode(frames: list["Image"]) -> bytes:
    stream = io.BytesIO()
    delays = [FRAME_MILLISECONDS] * (len(frames) - 1) + [LAST_FRAME_MILLISECONDS]
    frames[0].save(stream, "GIF", save_all=True, append_images=frames[1:], duration=delays, loop=0)
    return stream.getvalue()
