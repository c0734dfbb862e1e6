"""Works out a shown formula as a student would, without the engine."""

import math

import pytest

from nnsim.engine.formula import Operation

OPERATORS = {
    "+": lambda *values: math.fsum(values),
    "-": lambda left, right: left - right,
    "*": lambda left, right: left * right,
    "/": lambda left, right: left / right,
    "negative": lambda value: -value,
    "square": lambda value: value * value,
    "√": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "sgn": lambda value: (value > 0) - (value < 0),
    "hardlim": lambda n: 1 if n >= 0 else 0,
    "hardlims": lambda n: 1 if n >= 0 else -1,
    "purelin": lambda n: n,
    "satlin": lambda n: min(max(n, 0), 1),
    "logsig": lambda n: 1 / (1 + math.exp(-n)),
    "tansig": math.tanh,
    "ReLU": lambda n: max(n, 0),
}


def evaluate(expression):
    if isinstance(expression, Operation):
        return OPERATORS[expression.operator](*map(evaluate, expression.operands))
    return expression.value


def terms(expression):
    if isinstance(expression, Operation):
        return [term for operand in expression.operands for term in terms(operand)]
    return [expression]


def assert_adds_up(explanation):
    for equation in explanation.equations:
        if equation.expression is not None:
            expected = pytest.approx(equation.result.value, rel=1e-7, abs=1e-9)
            assert evaluate(equation.expression) == expected, equation.result.symbol
