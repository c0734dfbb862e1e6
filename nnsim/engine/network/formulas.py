"""Formulas in n, such as `1/(1+exp(-2*n))`. They are read as arithmetic and never run as code."""

import ast
import re
from collections.abc import Callable
from typing import TypeVar

import numpy as np

T = TypeVar("T")

# Short enough that its depth is no danger, and with no marks that mean anything in a script or in HTML.
_PLAIN = re.compile(r"[a-z0-9.+\-*/() ]{1,200}")
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}

# By the names that formula trees give them.
OPERATORS: dict[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "negative": np.negative,
    "exp": np.exp,
    "tanh": np.tanh,
}


def work_out(formula: ast.expr, n: T, number: Callable[[float], T], operate: Callable[..., T]) -> T:
    """The formula in values of any kind, from the inside out, by `operate(operator, *operands)`."""
    match formula:
        case ast.Name("n"):
            return n
        case ast.Constant(int() | float() as value) if value < 1e100:
            return number(float(value))
        case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
            operator, operands = _SIGNS[type(sign)], [left, right]
        case ast.UnaryOp(ast.USub(), operand):
            operator, operands = "negative", [operand]
        case ast.Call(ast.Name("exp" | "tanh" as name), [operand], []):
            operator, operands = name, [operand]
        case _:
            raise SyntaxError
    return operate(operator, *(work_out(each, n, number, operate) for each in operands))


def parse(text: str) -> ast.expr:
    """Raises ValueError unless all of the text is a formula that has n in it."""
    try:
        formula = ast.parse(text if _PLAIN.fullmatch(text) else "", mode="eval").body
        if work_out(formula, True, lambda value: False, lambda operator, *has_n: any(has_n)):
            return formula
    except SyntaxError:
        pass
    raise ValueError(f"Invalid activation {text!r}")
