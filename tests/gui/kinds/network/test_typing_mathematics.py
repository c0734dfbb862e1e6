"""Activations typed as formulas, matrices pasted and copied, and plots that keep to the user's own units."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from nnsim.data.matrices import parse_matrix
from nnsim.documents import files
from tests.gui.kinds.network.data_steps import press, preview_of
from tests.tables import csv_of, flowers

MAZUR = [0.15, 0.2, 0.25, 0.3, 0.35, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.6]


def parameters(user):
    return user.experiment.state.network.parameters.tolist()


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.menu("Edit", "Paste")


def test_a_typed_activation_is_plotted_used_saved_and_undone(user):
    bench = user.open_lesson("one-step")
    user.click(bench.stage.headers.headers[1].activation)
    user.pick("Type a formula…")
    user.type("1/(1+exp(-2n)")
    view = bench.views.view("neuron")
    assert "brackets" in user.notice and view.formula.text() == "1/(1+exp(-2n)"
    user.type("1/(1+e^(-2x))")
    assert view.formula.text() == "1/(1+exp(-2n))" and "0.435" in bench.explanation.card.toPlainText()
    a = 1 / (1 + math.exp(-2 * 0.3775))
    assert view.points.data["y"].tolist() == pytest.approx([2 * a * (1 - a), a])
    reopened = files.decode(files.encode(bench.session.document), "mine").experiment
    assert reopened.update.trace.a[2, 0] == pytest.approx(a)
    user.press("Ctrl+Z")
    assert view.formula.text() == "logsig"


@pytest.mark.parametrize(
    "text",
    [
        "W1 = [1 2; 3 4]; b1 = [5; 6]; % hidden\nW2 = [7 8; 9 10];\nb2 = [11 12]';",
        "w_1 = np.array([[1, 2],\n   [3, 4]])\nb_1 = np.array([5, 6])\n"
        "w_2 = np.array([[7, 8], [9, 10]])\nb_2 = [11, 12]",
        "W = [1 2; 3 4], b = [5 6], W = [7 8; 9 10], θ = [-11 -12]",
        "W¹ = [1 2; 3 4]\nW² = [7 8; 9 10]\nb¹ = [5 6]\nb² = [11 12]",
    ],
)
def test_every_layer_is_pasted_at_once(user, text):
    user.open_lesson("one-step")
    paste(user, text)
    assert parameters(user) == list(range(1, 13))
    user.press("Ctrl+Z")
    assert parameters(user) == MAZUR


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("W1 = [1 2; 3 4]; W2 = [1 2 3]", "W2 is 1 × 3"),
        ("W3 = [1 2; 3 4]", "W1: 2 × 2, W2: 2 × 2"),
        ("[1 2; 3 4]; x = [5 6]", "several"),
    ],
)
def test_matrices_that_do_not_fit_change_nothing(user, text, cause):
    user.open_lesson("one-step")
    paste(user, text)
    assert cause in user.notice and parameters(user) == MAZUR


@pytest.mark.parametrize("style", ["For a spreadsheet", "For MATLAB", "For NumPy", "For LaTeX"])
def test_a_layer_is_copied_in_a_style_that_can_be_pasted_back(user, style):
    user.open_lesson("one-step")
    user.click(user.view("weights").copy_button)
    user.pick(style)
    assert parse_matrix(QApplication.clipboard().text()).tolist() == [[0.15, 0.2, 0.35], [0.25, 0.3, 0.35]]


def test_matlab_output_with_a_common_factor():
    text = "W =\n\n   1.0e-03 *\n\n    0.1500   -2.0000\n    3.0000    4.0000\n"
    assert parse_matrix(text) == pytest.approx(np.array([[0.00015, -0.002], [0.003, 0.004]]))


def test_a_typed_rate_is_kept_for_the_perceptron_and_any_other_change_is_told(user):
    controls = user.open_lesson("one-step").learning.controls
    user.choose(controls["method"], "perceptron")
    assert user.experiment.state.settings.rate == 0.5
    user.choose(controls["method"], "adam")
    assert user.notice.endswith("It was 0.5.")


def test_every_layer_is_copied_as_code(user):
    user.open_lesson("one-step")
    user.click(user.view("weights").copy_button)
    user.pick("Every layer, for NumPy")
    exec(QApplication.clipboard().text(), names := {"np": np})
    assert np.concatenate([names[each].ravel() for each in ("W1", "b1", "W2", "b2")]).tolist() == MAZUR


def test_a_range_of_imported_cells_is_copied_whole(user, file):
    press(user, preview_of(user, file(flowers(45))).accept_button)
    grid = user.view("rows").sheet.grid
    grid.scrollToTop()
    corners = [grid.visualRect(grid.model().index(*cell)).center() for cell in ((0, 0), (2, 1))]
    user.drag(grid.viewport(), *corners)
    user.press("Ctrl+C")
    assert [line.count("\t") for line in QApplication.clipboard().text().splitlines()] == [1, 1, 1]


def test_the_map_does_not_close_in_on_the_first_points(user):
    bench = user.open_lesson("xor")
    user.choose(bench.data.problem, "empty")
    plot = user.view("map").plot
    before, centre = plot.viewRange(), plot.viewport().rect().center()
    for place in (centre, centre + QPoint(15, 0), centre + QPoint(0, 30)):
        user.click(plot.viewport(), place)
    assert len(user.experiment.state.samples) == 3 and np.allclose(plot.viewRange(), before)


def test_fit_shows_an_imported_table_in_its_own_units_and_invites_no_drawing(user, file):
    heights = np.linspace(150, 190, 40)
    table = csv_of(
        height=heights.round(1).tolist(), weight=(heights - 100 + 3 * np.sin(heights)).round(1).tolist()
    )
    press(user, preview_of(user, file(table)).accept_button)
    plot = user.view("fit").plot
    (left, right), (low, high) = (plot.getAxis(side).range for side in ("bottom", "left"))
    assert 140 < left < 150 < 190 < right < 200 and 30 < low < 50 < 90 < high < 110
    user.drag(plot.viewport(), QPoint(150, 100), QPoint(250, 120))
    assert user.bench.session.notice is None
