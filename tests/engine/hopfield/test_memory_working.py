"""A memory's table of working, and its marking, against sums done by hand."""

import numpy as np
import pytest

from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.working import check
from nnsim.engine.hopfield import working as slips
from nnsim.engine.hopfield.working import MemoryWorking
from tests.memories import E, design_of, random_patterns, started, typed_design
from tests.textbooks import cells_of, marked, two_memories

W = [[0, 1, -2], [1, 0, 4], [-2, 4, 0]]


def three(**settings):
    return started(typed_design(W, (0.5, -1, 1.5), **{"update": "fixed", **settings}), [1, -1, 1])


def named(run, *rows):
    return {
        place: each.remark.template
        for place, each in marked(MemoryWorking, run, *rows)[1].items()
        if each.faulty
    }


def test_each_row_has_the_field_the_state_and_the_energy():
    page = MemoryWorking.of_present(three())
    assert [[cell.value for cell in page.row(row) if cell] for row in range(len(page))] == [
        [1, -1, 1, 10],
        [1, -3.5, -1, -1, 1, 3],
        [2, 4, -1, 1, 1, -5],
        [3, 4.5, -1, 1, 1, -5],
        [1, -1.5, -1, 1, 1, -5],
        [2, 4, -1, 1, 1, -5],
        [3, 4.5, -1, 1, 1, -5],
    ]
    assert str(page.closing) == "Settled: sweep 2 changed nothing." and not page.goes_on


@pytest.mark.parametrize(
    ("whole", "scale", "slip"), [(False, 2, slips.UNDIVIDED), (True, 0.5, slips.DIVIDED)]
)
def test_hebbs_other_divisor_is_named_and_offered(whole, scale, slip):
    run = two_memories(whole=whole)
    rows = [
        {"hj": h * scale, "E": e * scale} for h, e in zip([1, -1, 1, -1] * 2, [0] + [-2] * 7, strict=True)
    ]
    marking, marks = marked(MemoryWorking, run, *rows)
    assert marking.better == ("whole",) and marks[1, "hj"].remark is slip and marking.slips == 1
    offered = MemoryWorking.of_start(run).conventions["whole"]
    MemoryWorking.adopt(run, marking.better)
    assert not named(run, *rows) and offered in MemoryWorking.of_start(run).rules()


def test_turns_given_by_hand_are_rows_of_the_same_table():
    run = three()
    run.update_neuron(2)
    run.update_neuron(1)
    page = MemoryWorking.of_present(run)
    assert [(cells_of(page, row)["j"].value, cells_of(page, row)["hj"].value) for row in (1, 2)] == [
        (3, -7.5),
        (2, -2),
    ]
    assert not named(run, {"hj": -7.5, "v3": -1}, {"hj": -2, "v2": -1})


@pytest.mark.parametrize("update", ["random", "fixed", "block", "parallel"])
@pytest.mark.parametrize("binary", [False, True])
def test_each_cell_is_its_refs_value_at_its_moment_and_is_right_when_rounded(update, binary):
    for seed in range(4):
        design = design_of(random_patterns(2, 7, seed), update=update, binary=binary, block=3, seed=seed)
        run = started(design, random_patterns(1, 7, seed + 9)[0])
        page = MemoryWorking.of_present(run)
        cells = [cell for row in range(len(page)) for cell in page.row(row) if cell and cell.asked]
        marking = check(MemoryWorking, run, {cell.blank: f"{cell.value:.2f}" for cell in cells})
        assert len(marking.marks) == len(cells) and not marking.faults
        for cell in cells:
            run.go(cell.moment)
            assert run.value(cell.ref) == pytest.approx(cell.value)


@pytest.mark.parametrize(
    ("rows", "place", "slip"),
    [
        ([{"hj": -3, "v1": -1, "E": 3}], (1, "hj"), slips.NO_THRESHOLD),
        ([{"hj": -2.5, "v1": -1}], (1, "hj"), slips.THRESHOLD_ADDED),
        ([{"hj": -3.5}, {"hj": 6, "v2": 1}], (2, "hj"), slips.STALE_STATE),
        ([{"v1": 1, "E": 10}, {"hj": 6, "v2": 1}], (1, "v1"), slips.AGAINST_FIELD),
        ([{"v1": 0}], (1, "v1"), slips.OTHER_LEVELS),
        ([{"E": 4}], (1, "E"), slips.NO_HALF),
        ([{"E": 2.5}], (1, "E"), slips.PAIRS_ONCE),
        ([{"E": 1}], (1, "E"), slips.NO_THRESHOLD_TERM),
        ([{"E": -1}], (1, "E"), slips.THRESHOLD_TERM_REVERSED),
    ],
)
def test_a_planted_slip_is_named_in_its_cell_and_counted_once(rows, place, slip):
    assert named(three(), *rows) == {place: slip.template}


def test_slips_with_groups_and_with_weights_that_are_not_symmetric():
    assert named(three(update="parallel"), {"h1": -3.5, "h3": 4.5}) == {(1, "h3"): slips.FRESH_STATE.template}
    run = started(typed_design([[0, 3], [-1, 0]], update="fixed", symmetric=False), [1, 1])
    assert named(run, {"hj": 3}) == {(1, "hj"): slips.TRANSPOSED.template}


def test_the_other_rule_for_a_zero_field_is_offered():
    run = started(typed_design([[0, 1, 1], [1, 0, 1], [1, 1, 0]], update="fixed"), [-1, 1, -1])
    marking, marks = marked(MemoryWorking, run, {"hj": 0, "v1": 1})
    assert marks[1, "v1"].remark is slips.TIE_KEEPS and marking.better == ("ties_rise",)


@pytest.mark.parametrize("places", [2, 3])
def test_an_energy_from_rounded_weights_is_right_in_the_largest_memory(places):
    for seed in range(4):
        patterns, cue = random_patterns(3, 12, seed), random_patterns(1, 12, seed + 9)[0]
        weights = (patterns.T @ patterns - 3 * np.eye(12)) / 12
        run = started(design_of(patterns, rule="hebb"), cue)
        energy = f"{-cue @ weights.round(places) @ cue / 2:.{places}f}"
        assert not check(MemoryWorking, run, {MemoryWorking.of_start(run).row(0)[-1].blank: energy}).faults


def test_a_large_or_a_hot_memory_says_why_it_cannot_be_checked():
    with pytest.raises(Refusal, match="25 neurons"):
        MemoryWorking.of_present(started(design_of([E]), E))
    with pytest.raises(Refusal, match="temperature"):
        check(MemoryWorking, three(temperature=1), {})
