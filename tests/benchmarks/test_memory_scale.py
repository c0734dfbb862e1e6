"""Run with: pytest -s tests/benchmarks/test_memory_scale.py"""

import subprocess
import sys
from time import perf_counter

import numpy as np

from nnsim.documents import lessons
from nnsim.engine.core.run import Moment
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.patterns import Cue

WHOLE_PROCESS = """
import os, re
os.environ["QT_QPA_PLATFORM"] = "offscreen"
from PySide6.QtWidgets import QApplication
from nnsim.gui.shell.window import Window
application, window = QApplication([]), Window("light")
window.show()
window.opener.open_lesson("pictures")
bench = window.workbench
bench.player.play()
while bench.player.busy or bench.adviser.busy:
    application.processEvents()
assert bench.session.experiment.outcome.kind == "memory"
# getrusage would include the peak of the process that started this one.
print(int(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1]) // 1024, flush=True)
os._exit(0)
"""


def store_and_recall(shape):
    shelf = lessons.load("pictures").experiment.shelf.resized(shape)
    began = perf_counter()
    experiment = MemoryExperiment(Design(shelf), Cue.of(shelf.pictures[0]).noisy(0.3, seed=0))
    experiment.fast_forward("sweep", 100)
    seconds = perf_counter() - began
    assert np.array_equal(experiment.picture, shelf.pictures[0])
    return seconds, experiment


def test_the_window_recalls_pictures_in_under_400_megabytes():
    megabytes = int(
        subprocess.run([sys.executable, "-c", WHOLE_PROCESS], capture_output=True, check=True).stdout
    )
    print(f"\npeak memory of the whole process: {megabytes} MB")
    assert megabytes < 400


def test_ten_times_the_pixels_cost_at_most_fifteen_times_the_time():
    small, usual, large = (
        min(store_and_recall(shape)[0] for _ in range(3)) for shape in ((57, 41), (180, 130), (512, 457))
    )
    print(f"\n2,337 pixels {small:.3f} s; 23,400 {usual:.3f} s; 233,984 {large:.3f} s")
    assert usual < 15 * small
    assert large < 15 * usual


def test_stepping_back_costs_a_sliver_of_the_run():
    seconds, experiment = store_and_recall((180, 130))
    steps = []
    for position in range(23_000, 0, -500):
        experiment.go(Moment(position))
        began = perf_counter()
        experiment.go(experiment.neighbour("flip", forward=False))
        steps.append(perf_counter() - began)
    print(f"\na step back takes {1000 * np.median(steps):.1f} ms, beside {1000 * seconds:.0f} ms for the run")
    assert np.median(steps) < seconds / 10
