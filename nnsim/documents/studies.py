"""Measurements as tables for a spreadsheet."""

import csv
import io

from nnsim.engine.feedback.studies import Study


def as_csv(study: Study, x_name: str) -> bytes:
    """A row for each x and a column for each series. Excel needs the byte-order mark to read UTF-8."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow([x_name, *(_as_text(name) for name, _ in study.series), "neurons", "trials"])
    for row in zip(study.x, *(rates for _, rates in study.series), strict=True):
        table.writerow([*(f"{value:.6g}" for value in row), study.neurons, study.trials])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
