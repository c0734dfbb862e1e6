"""Formulas as people type them, against the standard library's functions and finite differences."""

import ast
import math

import numpy as np
import pytest

from nnsim.engine.core.messages import Refusal
from nnsim.engine.network import formulas
from nnsim.engine.network.activations import activation_named
from nnsim.engine.network.typed_activations import as_typed, read_activation
from tests.formulas import TYPED

N = np.array([[-2.3, -0.7, 0.4, 1.9]])


@pytest.mark.parametrize("typed", TYPED)
def test_it_means_what_it_says_and_has_the_right_slope(typed):
    name, f = read_activation(typed), TYPED[typed]
    activation = activation_named(name)
    assert activation.apply(N)[0] == pytest.approx([f(n) for n in N[0]])
    slopes = [(f(n + 1e-6) - f(n - 1e-6)) / 2e-6 for n in N[0]]
    assert activation.slope(N, activation.apply(N))[0] == pytest.approx(slopes, abs=1e-6)
    assert read_activation(as_typed(name)) == name


@pytest.mark.parametrize(
    ("typed", "slope"),
    [
        ("1/(1+exp(-2n))", "2 * exp(-(2 * n)) / (1 + exp(-(2 * n))) ** 2"),
        ("n^3", "3 * n ** 2"),
        ("sin(n)+2n", "cos(n) + 2"),
        ("5n", "5"),
    ],
)
def test_the_slope_is_written_as_a_person_would(typed, slope):
    assert ast.unparse(formulas.derivative(formulas.parse(read_activation(typed)))) == slope


def test_a_flat_tail_has_no_slope_even_where_its_formula_overflows():
    activation, n = activation_named(read_activation("1/(1+exp(-2n))")), np.array([[-900.0, 900.0]])
    assert activation.apply(n).tolist() == [[0, 1]] and activation.slope(n, n).tolist() == [[0, 0]]


def test_a_built_in_name_is_that_activation():
    assert list(map(read_activation, ("relu", " Sigmoid ", "f(n) = purelin"))) == [
        "ReLU",
        "logsig",
        "purelin",
    ]
    assert float(read_activation("pi n").removesuffix("*n")) == math.pi


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not a whole formula"),
        ("1/(1+exp(-n)", "brackets"),
        ("3", "formula in n"),
        ("max(n)", "not a whole formula"),
        ("a*n", "“a” is not known"),
        ("print(n)", "“print” is not known"),
        ("n.real", "not known"),
        ("n<0", "“<” is not known"),
        ("ln(n)", "no value at n = 0"),
        ("sqrt(n)", "no value at n = −0.1"),
        ("9^9^9^9*n", "no value"),
        ("1/(1+e^-2n)", "two ways"),
        ("n+" * 200 + "n", "at most 200"),
        ("(" * 99 + "n" + ")" * 98, "brackets"),
    ],
)
def test_what_is_no_activation_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_activation(typed)
