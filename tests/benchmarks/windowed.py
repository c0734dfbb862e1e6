"""What the window benchmarks run, each in a process of its own on a real X display. Prints JSON."""

import json
import os
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

SECONDS = 5


def report(**figures):
    print(json.dumps(figures), flush=True)
    os._exit(0)


class Watcher(QObject):
    """Notes the time of each event of one type."""

    def __init__(self, widget, kind):
        super().__init__(widget)
        self.kind, self.times = kind, []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == self.kind:
            self.times.append(time.perf_counter())
        return False


def wait(seconds):
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer, timeout=lambda: QApplication.exit())
    timer.start(round(1000 * seconds))
    QApplication.exec()


def frames(window, stage=None):
    """Frames are repaints, at most six to a tenth of a second. `slots` allows only one to each sixtieth."""
    watchers = [Watcher(window, QEvent.Type.UpdateRequest), Watcher(stage or window, QEvent.Type.Paint)]
    wait(SECONDS)
    times = watchers[0].times
    return {
        "frames": sum(min(count, 6) for count in Counter(int(10 * each) for each in times).values())
        / SECONDS,
        "slots": len({int(60 * each) for each in times}) / SECONDS,
        "gap": max(later - earlier for earlier, later in pairwise(times)),
        "stage": len(watchers[1].times) / SECONDS,
    }


def idle():
    window = QWidget()
    window.resize(1280, 720)
    window.show()
    timer = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer, timeout=window.update)
    timer.start()
    wait(0.5)
    report(**frames(window))


def opened(lesson):
    from nnsim.gui.shell.window import Window

    window = Window("light", "en")
    window.open_lesson(lesson)
    window.show()
    wait(1)
    return window, window.workbench


def training(lesson):
    window, bench = opened(lesson)
    if lesson == "spirals":
        bench.edits.generate(replace(bench.edits.state.samples.recipe, count=250, test_share=0))
        bench.edits.configure(batch=10)
    bench.edits.configure(error_bound=0.0, epoch_limit=10**9, patience=0)
    bench.transport.set_speed(100)
    bench.player.play()
    wait(0.5)
    return window, bench


def train(lesson):
    window, bench = training(lesson)
    before = bench.edits.state.epoch
    figures = frames(window, bench.stage.diagram)
    report(**figures, epochs=(bench.edits.state.epoch - before) / SECONDS)


def recall(speed=None):
    """Over and over, at the lesson's own speed unless another is given."""
    window, bench = opened("pictures")
    while bench.adviser.busy:
        wait(0.1)
    if speed:
        bench.transport.set_speed(int(speed))
    again = QTimer(
        interval=5, timeout=lambda: bench.player.playing or (bench.transport.reset(), bench.player.play())
    )
    again.start()
    report(**frames(window, bench.pattern_editor.state))


def memory(minutes):
    def megabytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    _window, bench = training("spirals")
    wait(60)
    first = megabytes()
    wait(60 * (float(minutes) - 1))
    report(first=first, last=megabytes(), epochs=bench.edits.state.epoch)


if __name__ == "__main__":
    import nnsim.gui  # noqa: F401  It sets up the process as the app does.

    application = QApplication([])
    globals()[sys.argv[1]](*sys.argv[2:])
