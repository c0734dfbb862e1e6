"""Each lesson is taught with Page Down alone, and does what its guide says."""

import pytest


def teach(user, presses):
    for _ in range(presses):
        user.press("PgDown")
        if user.bench.player.playing:
            user.bench.player.rush()
        user.bench.player.progress = 1.0
        user.wait_for_rest()
    return user.notice


def test_words(user):
    bench = user.open_lesson("words")
    assert "Recalled “Newton” exactly" in teach(user, 1)
    assert "Recalled “Newyear” exactly" in teach(user, 3)
    teach(user, 3)
    assert bench.explanation.title.text().startswith("Letter")
    assert "Recalled “Einstein” exactly" in teach(user, 1)
    assert "just as well" in teach(user, 3)
    assert "Recalled “画龙点睛” exactly" in teach(user, 2)


def test_pairs(user):
    bench = user.open_lesson("pairs")
    recalled = "Recalled “{}” exactly. Neither side would change.".format
    assert teach(user, 1) == recalled("E=mc² ↔ Einstein")
    assert teach(user, 3) == recalled("E=mc² ↔ Einstein")
    assert user.experiment.source == 1
    assert not teach(user, 3).startswith("Recalled")
    assert bench.stage.sides[1].role.text() == "Newton"
    assert teach(user, 1) == recalled("F=ma ↔ Newton")
    assert "no stored pair" in teach(user, 3)
    assert teach(user, 2) == recalled("101010 ↔ 1100")
    grid = bench.views.view("weights").grid
    user.click(grid, grid.cell_rect(0, 3).center())
    assert bench.explanation.shown.equations[0].result.value == -2
    diagram = user.view("diagram").diagram
    user.click(diagram, diagram.figure.centre(6))
    assert bench.explanation.title.text() == "Right neuron 1"
    bench.controller.perform("speed", 100)
    user.fill(bench.stage.sides[1].field, "1 -1 1")
    user.wait_for_rest()
    assert user.notice == recalled("111000 ↔ 1010")
    teach(user, 1)
    assert len(user.experiment.pairs) == 5


def test_tour(user):
    bench = user.open_lesson("tour")
    assert teach(user, 1) == "A valid tour of length 2.6907, the shortest there is."
    assert user.experiment.measure(user.experiment.state) == pytest.approx((2.69, 2.69, 0), abs=0.01)
    teach(user, 2)
    assert user.experiment.shows_shortest
    assert teach(user, 3).startswith("Not a valid tour")
    assert "over the shortest" in teach(user, 3)
    teach(user, 2)
    user.qtbot.waitUntil(lambda: bench.controller.seeds.result is not None)
    assert bench.seeds.summary.text().startswith("30 of 30 valid")
