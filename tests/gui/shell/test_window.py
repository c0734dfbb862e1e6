"""Tabs, files and themes."""

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMessageBox

from nnsim.documents import files, lessons
from nnsim.gui.widgets.theme import THEMES

Button = QMessageBox.StandardButton


def edit(user):
    user.click(user.bench.stage.more_layers)


def test_closing_asks_only_about_unsaved_work(user, tmp_path):
    user.open_lesson("xor")
    user.press("Right", "Ctrl+W")
    assert user.bench is None
    user.open_lesson("xor")
    edit(user)
    with user.answering(Button.Cancel) as texts:
        user.press("Ctrl+Q")
    assert "“XOR”" in texts[0] and user.window.isVisible()
    with user.answering(Button.Save, tmp_path / "kept"):
        user.press("Ctrl+W")
    assert user.bench is None
    assert len(files.load(tmp_path / "kept.nnsim").experiment.state.network.wiring.layers) == 4


def test_a_failed_save_keeps_the_tab_open(user, tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    user.open_lesson("xor")
    with user.answering(folder / "work.nnsim"):
        user.press("Ctrl+S")
    folder.rename(tmp_path / "unplugged")
    edit(user)
    with user.answering(Button.Save, Button.Ok) as texts:
        user.press("Ctrl+W")
    assert "could not be saved" in texts[1] and user.bench.session.file.modified


def test_saving_a_shipped_lesson_makes_a_copy(user, tmp_path):
    shipped = lessons.FOLDER / "xor.nnsim"
    before = shipped.read_bytes()
    user.drop(shipped)
    edit(user)
    with user.answering(tmp_path / "A & B.nnsim"):
        user.press("Ctrl+S")
    assert shipped.read_bytes() == before and user.window.tabs.bar.tabText(1) == "A && B"


def test_a_damaged_file_leaves_open_work_alone(user, tmp_path):
    bench = user.open_blank("network")
    edit(user)
    path = tmp_path / "broken.nnsim"
    path.write_text('{"format": "nnsim", "version": 1, ')
    with user.answering(path, Button.Ok) as texts:
        user.press("Ctrl+O")
    assert "broken.nnsim" in texts[0] and "truncated" in texts[0]
    assert user.window.tabs.front.controller is bench.controller and bench.session.undo_stack.canUndo()


def test_a_file_that_is_already_open_is_brought_forward(user, tmp_path):
    files.save(lessons.load("fruit"), tmp_path / "fruit.nnsim")
    user.drop(tmp_path / "fruit.nnsim")
    first = user.bench
    user.press("Ctrl+N")
    user.drop(tmp_path / "fruit.nnsim")
    assert user.bench is first and len(user.window.tabs.documents) == 2


def test_a_change_of_theme_keeps_the_work_and_its_undo_history(user):
    user.open_lesson("xor")
    edit(user)
    user.press("Right", "Shift+PgDown")
    before = files.encode(user.bench.session.document)
    user.menu("View", "Dark theme")
    assert user.window.grab().toImage().pixelColor(228, 100) == QColor(THEMES["dark"].paper)
    assert files.encode(user.bench.session.document) == before
    user.press("Ctrl+Z")
    assert user.experiment.state.network.wiring.sizes == (2, 3, 1)


@pytest.mark.parametrize("name", THEMES)
def test_text_has_enough_contrast(name):
    def luminance(colour):
        linear = [
            each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
            for each in QColor(colour).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    theme = THEMES[name]
    for text in (theme.ink, theme.muted, theme.positive_text, theme.negative_text, theme.change, theme.good):
        for ground in (theme.paper, theme.panel, theme.tint, theme.good_tint, theme.warning_tint):
            low, high = sorted(map(luminance, (text, ground)))
            assert high / low >= 4.5, (text, ground)
