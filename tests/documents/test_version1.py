"""Documents saved in format version 1 must always open. Never write the files in version1/ again."""

import json
from pathlib import Path

import pytest

from nnsim.documents import files
from nnsim.engine.experiment import Moment

SAVED = sorted((Path(__file__).parent / "version1").glob("*.nnsim"))


def assert_holds(now, then, place):
    """Later versions may add fields, but lose none. Compressed cells may come out as other bytes."""
    if isinstance(then, dict):
        for key in then.keys() - ({"cells"} if "columns" in then else set()):
            assert_holds(now[key], then[key], f"{place}.{key}")
    elif isinstance(then, list):
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert now == then, place


def test_there_is_one_of_each_kind():
    assert {files.load(path).experiment.kind for path in SAVED} == set(files.RECORDS)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_it_opens_whole_and_rewinds(path):
    document, then = files.load(path), json.loads(path.read_bytes())
    assert then.pop("version") == 1
    assert_holds(json.loads(files.encode(document)), then, path.stem)
    assert document.experiment.moment.position > 0
    document.experiment.go(Moment(0))
    assert document.experiment.moment == Moment(0)


def test_the_cells_of_a_table_come_back_as_they_were_written():
    table = files.load(SAVED[0].with_stem("network-with-table")).experiment.state.samples.table
    assert len(table) == 27 and [column.cells.texts[0] for column in table.columns] == [
        "F0-000",
        "9.08",
        "-0.13",
        "red",
        "tall",
    ]
