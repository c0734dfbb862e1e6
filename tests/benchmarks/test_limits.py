"""Every limit, from both sides. Run with: pytest -s tests/benchmarks/test_limits.py

Each case has a process of its own, with a cap on memory and time. Whatever is accepted must save and reopen.
"""

import io
import os
import re
import resource
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import numpy as np
import pytest
from PIL import Image

from nnsim.data import pictures
from nnsim.documents import files, lessons
from nnsim.documents.document import Document
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.run import Moment
from nnsim.engine.core.samples import Samples
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.patterns import Cue, Shelf
from nnsim.engine.hopfield.settings import RecallSettings
from nnsim.engine.network import editing
from nnsim.engine.network.experiment import NetworkExperiment
from tests.networks import experiment_of
from tests.tables import start_of, table_of

MOST_BYTES = 4 * 10**9
MOST_SECONDS = 180
rng = np.random.default_rng(0)

# A case prepares its input, one step past the limit if `over` is 1, and returns what the user then does.


def importing(content):
    return lambda: Document.of(NetworkExperiment(start_of(table_of(content))))


def digits(rows, columns):
    header = ",".join(f"x{rank}" for rank in range(columns - 1)) + ",kind\n"
    cells = np.full((rows, columns, 2), ord(","), np.uint8)
    cells[:, :, 0], cells[:, -1, 1] = rng.integers(48, 58, (rows, columns)), ord("\n")
    return header.encode() + cells.tobytes()


def table_cells(over):
    return importing(digits(100_000 + over, 50))


def table_columns(over):
    return importing(digits(20, 10_000 + over))


def sequence_megabytes(over):
    bases = np.frombuffer(b"acgt", np.uint8)[rng.integers(0, 4, (1000, 99_990), np.uint8)]
    content = b"".join(
        b">%03d %c\n%s\n\n\n" % (n, b"ab"[n % 2], row.tobytes()) for n, row in enumerate(bases)
    )
    assert len(content) == 100_000_000
    return importing(content + b"\n" * over)


def network(sizes, change, **settings):
    table = Samples.of(rng.random((4, sizes[0])), rng.random((4, sizes[-1])))
    experiment = experiment_of(sizes, ["logsig"] * (len(sizes) - 1), table, **settings)

    def edit_and_train():
        experiment.edit(change)
        experiment.go(Moment(2))
        return Document.of(experiment)

    return edit_and_train


def layers(over):
    return network([2] * (15 + over), lambda state: editing.add_layer(state, depth=1, size=2))


def weights(over):
    return network([1997, 2, 1], lambda state: editing.resize_layer(state, 1, 1000 + over), method="adam")


def levenberg_weights(over):
    return network([1999 + over, 1], lambda state: editing.configure(state, method="levenberg"))


def memory(shape, count, rule="projection"):
    patterns = rng.choice(np.array([-1, 1], np.int8), (count, *shape))

    def store_and_recall():
        shelf = Shelf.empty(shape).adding(list(patterns), [str(n) for n in range(count)])
        experiment = MemoryExperiment(
            Design(shelf, RecallSettings(rule)), Cue.of(patterns[0]).noisy(0.05, seed=0)
        )
        experiment.fast_forward("sweep", 1)
        return Document.of(experiment)

    return store_and_recall


def grid_side(over):
    return memory((512, 512 + over), 3)


def patterns(over):
    return memory((50, 50), 1000 + over)


def stored_pixels(over):
    return memory((500, 500), 80 + over)


def dense_neurons(over):
    return memory((64, 64) if not over else (17, 241), 100, "storkey")


def picture_megapixels(over):
    Image.new("RGBA", (10_000, 10_000 + over)).save(content := io.BytesIO(), "PNG", compress_level=1)
    return lambda: pictures.read(content.getvalue(), "large.png")


def document_megabytes(over):
    document = lessons.load("xor")
    document.about.summary["en"] = ""
    document.about.summary["en"] = "x" * (200_000_000 + over - len(files.encode(document)))
    return lambda: document


CASES = {
    table_cells: "5,000,000",
    table_columns: "10,000",
    sequence_megabytes: "100 MB",
    layers: "16 layers",
    weights: "2,000,000",
    levenberg_weights: "2,000",
    grid_side: "512",
    patterns: "1,000",
    stored_pixels: "80 memories",
    dense_neurons: "4,096",
    picture_megapixels: "100 megapixels",
    document_megabytes: "200 MB",
}


def attempt(case, over, path):
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    act = case(over)
    began, outcome = perf_counter(), "accepted"
    try:
        if isinstance(made := act(), Document):
            files.save(made, path)
    except Refusal as refusal:
        outcome = str(refusal)
    seconds = perf_counter() - began
    if path.exists():
        assert files.load(path).experiment.moment == made.experiment.moment
        path.unlink()
    peak = int(re.search("VmHWM:(.*)kB", Path("/proc/self/status").read_text())[1]) // 1024
    print(f"{seconds:.1f} s, peak {peak} MB: {outcome}")


@pytest.mark.timeout(2 * MOST_SECONDS)
@pytest.mark.parametrize("over", [0, 1], ids=["at", "past"])
@pytest.mark.parametrize("case", CASES)
def test_the_limit_is_accepted_and_one_more_is_refused_by_name(case, over, tmp_path):
    command = [sys.executable, "-m", "tests.benchmarks.test_limits", case.__name__, str(over), tmp_path / "a"]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Each thread reserves address space.
    said = subprocess.check_output(
        command, cwd=Path(__file__).parents[2], env=environment, text=True, timeout=MOST_SECONDS
    )
    print(f"\n{case.__name__} {'past' if over else 'at'} the limit: {said}", end="")
    assert (CASES[case] if over else "accepted") in said.partition(": ")[2]


if __name__ == "__main__":
    attempt(globals()[sys.argv[1]], int(sys.argv[2]), Path(sys.argv[3]))
