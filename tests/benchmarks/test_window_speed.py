"""The window on a real X display, beside a window that does nothing."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.test_installed import ROOT

UNTIL_FIRST_PAINT = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
class Leaver(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
def run(application, run=QApplication.exec):
    application.installEventFilter(Leaver(application))
    run()
QApplication.exec = run
"""
BARE = """
import pyqtgraph
application = QApplication([])
window = pyqtgraph.PlotWidget()
window.resize(1280, 720)
window.show()
application.exec()
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}

        def run(*arguments):
            """With a new home each time, or one run's unsaved work would be offered to the next."""
            homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path_factory.mktemp("home")))
            options = {"cwd": ROOT, "env": os.environ | display | homes, "timeout": 1400}
            return subprocess.check_output([sys.executable, *arguments], **options)

        yield run
        server.terminate()


def measured(python, *arguments):
    return json.loads(python("-m", "tests.benchmarks.windowed", *arguments))


@pytest.mark.parametrize(
    ("work", "share"), [("train spirals", 0.9), ("train digits", 0.5), ("recall", 0.9), ("recall 100", 0.5)]
)
def test_frames(python, work, share):
    idle, busy = measured(python, "idle"), measured(python, *work.split())
    print(
        f"\n{work}: {busy['frames']:.0f} frames a second, idle {idle['frames']:.0f}; longest gap {1000 * busy['gap']:.0f} ms;"
    )
    print(
        f"  {busy['slots']:.0f} sixtieths with a repaint; the stage {busy['stage']:.0f} times a second; epochs a second: {busy.get('epochs', '-')}"
    )
    assert busy["frames"] >= share * idle["frames"] and busy["gap"] <= 0.1
    assert "spirals" not in work or busy["epochs"] >= 3 * idle["frames"]


@pytest.mark.parametrize("arguments", [[], ["--lesson", "xor"]])
def test_launch(python, arguments):
    def seconds(program):
        began = time.perf_counter()
        python("-c", UNTIL_FIRST_PAINT + program)
        return time.perf_counter() - began

    ours = f"from nnsim.cli import main\nmain({arguments!r})"
    own, bare = map(min, zip(*((seconds(ours), seconds(BARE)) for _ in range(5)), strict=True))
    print(f"\nlaunch {' '.join(arguments)}: {own:.2f} s, a bare window {bare:.2f} s, {own / bare:.2f} times")
    assert own <= 1.5 * bare


@pytest.mark.timeout(1500)
def test_memory_after_twenty_minutes_of_training(python):
    figures = measured(python, "memory", "20")
    print(
        f"\nmemory: {figures['first']:.0f} MB after a minute, {figures['last']:.0f} MB after 20 ({figures['epochs']:,} epochs)"
    )
    assert figures["last"] <= 1.15 * figures["first"]
