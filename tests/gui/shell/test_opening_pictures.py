"""A picture opens from anywhere that a table does."""

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

from nnsim.cli import main
from nnsim.gui import launch
from tests.tables import flowers


def picture_at(path, kind="PNG"):
    Image.linear_gradient("L").save(path, kind)
    return path


def assert_previewed(user):
    importer = user.bench.sources.importer
    assert user.experiment.kind == "memory" and importer.isVisible() and importer.title.text() == "cat"


@pytest.mark.parametrize(
    ("name", "kind"), [("cat.png", "PNG"), ("cat.JPG", "JPEG"), ("cat.tif", "TIFF"), ("cat.jfif", "JPEG")]
)
def test_from_the_lessons_tab(user, tmp_path, name, kind):
    with user.answering(picture_at(tmp_path / name, kind)):
        user.press("Ctrl+O")
    assert_previewed(user)


def test_from_the_recent_files(user, tmp_path):
    user.drop(path := picture_at(tmp_path / "cat.png"))
    user.press("Ctrl+L")
    user.click(user.window.tabs.gallery.recent.cards[0])
    assert_previewed(user)
    user.press("Ctrl+N")
    user.menu("File", "Open recent", str(path))
    assert_previewed(user)


@pytest.mark.parametrize("kind", ["network", "words", "tour"])
def test_dropped_on_another_kind_of_tab(user, tmp_path, kind):
    user.open_blank(kind)
    user.drop(picture_at(tmp_path / "cat.png"))
    assert_previewed(user)


def test_dropped_together_with_a_table(user, tmp_path):
    (table := tmp_path / "flowers.csv").write_text(flowers(12))
    user.drop(table, picture_at(tmp_path / "cat.png"))
    assert_previewed(user)
    assert user.window.tabs.documents[0].file.document.draft


def test_from_the_command_line(user, tmp_path, monkeypatch):
    monkeypatch.setattr("nnsim.gui.shell.window.Window", lambda *_: user.window)
    monkeypatch.setattr("nnsim.gui.shell.termination.TerminationHandler", lambda *_: None)
    monkeypatch.setattr(launch.signal, "signal", lambda *_: None)
    monkeypatch.setattr(user.window.crash_reporter, "install", lambda: None)
    monkeypatch.setattr(QApplication, "exec", lambda *_: 0)
    assert main([str(picture_at(tmp_path / "cat.png"))]) == 0
    user.breathe()
    assert_previewed(user)
