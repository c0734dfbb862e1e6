"""Run with: pytest -s tests/benchmarks/test_data_import.py"""

from time import perf_counter

import numpy as np
from PySide6.QtWidgets import QApplication

from tests.tables import start_of, table_of


def written(folder, rows):
    rng = np.random.default_rng(0)
    cells = np.column_stack([rng.normal(size=(rows, 19)), rng.integers(3, size=rows)])
    np.savetxt(path := folder / f"{rows}.csv", cells, "%.6g", ",")
    return path


def seconds(action):
    began = perf_counter()
    action()
    return perf_counter() - began


def test_the_window_imports_100000_rows_and_stays_responsive(user, tmp_path):
    path, pauses = written(tmp_path, 100_000), []
    reference = seconds(lambda: np.loadtxt(path, delimiter=","))
    importer = user.open_blank("network").importer

    def run_import():
        pauses.append(seconds(lambda: user.drop(path)))
        while importer.preview.job.running:
            pauses.append(seconds(QApplication.processEvents))
        user.click(importer.preview.accept_button)
        while importer.data is None:
            pauses.append(seconds(QApplication.processEvents))

    taken = seconds(run_import)
    print(f"\nnumpy.loadtxt {reference:.2f} s; import {taken:.2f} s; longest pause {max(pauses):.2f} s")
    assert importer.data.inputs.shape == (100_000, 19)
    assert taken < 5 * reference + 1 and max(pauses) < taken / 4


def test_cost_grows_linearly(tmp_path):
    paths = [written(tmp_path, rows) for rows in (100, 50_000, 200_000)]
    _, small, large = (seconds(lambda path=path: start_of(table_of(path))) for path in paths)
    print(f"\n50,000 rows {small:.2f} s; 200,000 rows {large:.2f} s; ratio {large / small:.1f}")
    assert large / small < 5.5
