"""Run with: pytest -s tests/benchmarks/test_leaks.py"""

import resource
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from nnsim.documents import lessons


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def use_and_close(user, name):
    user.open_lesson(name)
    user.press("PgDown", "PgDown", "Space")
    user.qtbot.wait(30)
    with user.answering(*[QMessageBox.StandardButton.Discard] * user.bench.session.file.modified):
        user.press("Ctrl+W")


@pytest.mark.timeout(1200)
def test_ten_rounds_of_every_lesson_take_little_more_memory_than_one(user):
    levels = []
    for _ in range(10):
        for name in lessons.catalogue():
            use_and_close(user, name)
        levels.append(resident_megabytes())
    print(f"\n{levels[0]:.0f} MB after one round of every lesson, {levels[-1]:.0f} MB after ten")
    print("by round:", *(f"{level:.0f}" for level in levels))
    assert levels[-1] < 1.15 * levels[0]
