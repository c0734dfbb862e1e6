"""A damaged document is refused, or else it works in the window. NNSIM_DAMAGE_TRIALS asks for more."""

import json
import os
import random

import pytest

from nnsim.documents import files, lessons
from nnsim.engine.messages import Refusal
from tests.damage import damage_json

TRIALS = int(os.environ.get("NNSIM_DAMAGE_TRIALS", "1"))


@pytest.mark.timeout(60 * TRIALS)
@pytest.mark.parametrize("name", ["xor", "dna", "attractors", "capacity", "words", "pairs", "tour"])
def test_what_the_reader_accepts_can_be_shown_played_and_saved(user, name):
    rng, opened = random.Random(name), 0
    whole = (lessons.FOLDER / f"{name}.nnsim").read_bytes()
    while opened < TRIALS:
        content = json.loads(whole)
        done = damage_json(content if rng.random() < 0.3 else content["experiment"], rng)
        try:
            document = files.decode(json.dumps(content).encode(), name)
        except Refusal:
            continue
        print(done)
        opened += 1
        user.window.open_document(document)
        user.press("Right", "Left", "PgDown", "PgDown", "Space", "Home")
        assert files.decode(files.encode(document), name).experiment.moment == document.experiment.moment
        user.bench.session.undo_stack.setClean()
        user.press("Ctrl+W")
