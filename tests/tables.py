"""Tables for tests: typed, generated, or the real files in the folder that NNSIM_REAL_DATA names."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from nnsim.data.tables.ambiguities import ambiguities
from nnsim.data.tables.layout import Layout
from nnsim.data.tables.reading import read
from nnsim.data.tables.remarks import remarks_on
from nnsim.data.tables.source import Source
from nnsim.engine.core.work import finish
from nnsim.studies import proposal


def real(name):
    if "NNSIM_REAL_DATA" not in os.environ:
        pytest.skip("NNSIM_REAL_DATA does not name the folder of real files")
    return Path(os.environ["NNSIM_REAL_DATA"]) / name


def reading_of(content, **layout):
    if isinstance(content, Path):
        content = content.read_bytes()
    source = Source("data.csv", content.encode() if isinstance(content, str) else content)
    return finish(read(source, Layout(**layout)))


def table_of(content, **layout):
    return reading_of(content, **layout).table


def said_about(reading):
    return "\n".join(
        str(each.message)
        for each in (*reading.remarks, *ambiguities(reading.table), *remarks_on(reading.table))
    )


def start_of(table, seed=1, **changes):
    plan = proposal.propose_plan(table, seed=seed)
    return finish(proposal.propose(table, replace(plan, **changes)))


def flowers(rows=60, unlabelled=0, seed=0):
    """CSV in which `length` tells the two kinds apart, and `noise` and `colour` do not."""
    rng = np.random.default_rng(seed)
    lines = ["id,length,noise,colour,kind"]
    for row in range(rows + unlabelled):
        tall = row % 3 == 0
        kind = "" if row >= rows else "tall" if tall else "short"
        length, noise, colour = (
            rng.normal(5 + 4 * tall, 0.6),
            rng.normal(),
            rng.choice(["red", "blue", "pink"]),
        )
        lines.append(f"F{seed}-{row:03},{length:.2f},{noise:.2f},{colour},{kind}")
    return "\n".join(lines) + "\n"


def numbers_csv(inputs, targets):
    lines = [",".join([*(f"x{rank}" for rank in range(inputs.shape[1])), "target"])]
    return "\n".join(
        [
            *lines,
            *(
                ",".join([*map("{:.4f}".format, row), str(each)])
                for row, each in zip(inputs, targets, strict=True)
            ),
        ]
    )


def csv_of(separator=",", header=True, **columns):
    """Each keyword is a column's name, with its cells."""
    rows = [list(columns)] * header + list(zip(*columns.values(), strict=True))
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def measurements(rows, count, seed=0):
    """Columns of unrelated numbers, by name."""
    rng = np.random.default_rng(seed)
    return {name: rng.normal(10, 2, rows).round(2) for name in "abcdefgh"[:count]}


def names(columns):
    return [each.name for each in columns]


def remedy_for(table, words):
    (remark,) = [each for each in ambiguities(table) if words in str(each.message)]
    return remark.remedy
