"""The longest pause of the window's event loop on any edit or undo at the limits. edits.py lists them."""

import json

import pytest

from tests.benchmarks.edits import CASES

MOST_FRAMES = 6


@pytest.mark.timeout(1500)
@pytest.mark.parametrize("case", CASES)
def test_no_edit_holds_the_window_for_over_six_frames(python, case):
    figures = json.loads(python("-m", "tests.benchmarks.edits", case))
    frames = {edit: seconds / figures["frame"] for edit, seconds in figures["pauses"].items()}
    longest = sorted(frames, key=frames.get, reverse=True)
    too_long = {edit: round(frames[edit], 1) for edit in longest if frames[edit] > MOST_FRAMES}
    print(
        f"\n{case}: {len(frames)} edits; an idle frame takes {1000 * figures['frame']:.1f} ms;"
        f" the longest pause is {frames[longest[0]]:.1f} frames ({longest[0]}); too long: {too_long or 'none'}"
    )
    assert not too_long
