"""Pieces that the explanations of every kind share."""

from collections.abc import Callable

import numpy as np

from nnsim.engine.core.arrays import Floats, largest_first
from nnsim.engine.core.formula import Expression, Matrix, Term, Tone, total
from nnsim.engine.core.refs import ValueRef

MOST_TERMS = 6
LONGEST_SUM = 10


def tidy(value: float) -> float:
    """Rounding is not worth showing."""
    return float(value) if abs(value) > 1e-10 else 0.0


def signed(symbol: str, value: float, ref: ValueRef | None = None) -> Term:
    return Term(symbol, tidy(value), Tone.SIGNED, ref)


def given_matrix(symbol: str, values: Floats) -> Matrix:
    """Of numbers that a worksheet states, and that lead nowhere."""
    return Matrix(symbol, tuple(tuple(Term("", value) for value in row) for row in values.tolist()))


def largest(amounts: Floats, term: Callable[[int], Expression], most: int = MOST_TERMS) -> Expression:
    """The sum of `amounts`, with the largest written out by `term` and the rest as one number."""
    shown = np.sort(largest_first(amounts, most))
    rest = np.delete(amounts, shown)
    return total([*map(term, shown.tolist()), *([signed("…", rest.sum())] if rest.any() else [])])


def long_sum(values: Floats, part: Callable[[int], Expression]) -> Expression:
    """Σ part(k), where part(k) comes to values[k]. A long sum shows only its largest parts singly."""
    if len(values) <= LONGEST_SUM:
        return total(map(part, range(len(values))))
    shown = np.sort(largest_first(values, LONGEST_SUM // 2))
    rest = np.delete(values, shown)
    return total([*map(part, shown.tolist()), Term(f"Σ_{{{len(rest)}}}…", float(rest.sum()))])
