"""Formulas in n, such as `1/(1+exp(-2*n))`, and their derivatives. They are read, and never run as code."""

import ast
import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

T = TypeVar("T")

LONGEST = 200  # so that a formula's depth is no danger

# No marks that mean anything in a script or in HTML.
_PLAIN = re.compile(rf"[a-z0-9.,+\-*/() ]{{1,{LONGEST}}}")
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


class Operator(NamedTuple):
    """`partials` has the derivative by each operand, as a formula in the operands u and v."""

    apply: np.ufunc
    partials: tuple[str, ...]


# By the names that formula trees give them.
OPERATORS = {
    "+": Operator(np.add, ("1", "1")),
    "-": Operator(np.subtract, ("1", "-1")),
    "*": Operator(np.multiply, ("v", "u")),
    "/": Operator(np.divide, ("1/v", "-u/v**2")),
    "^": Operator(np.power, ("v*u**(v-1)", "u**v*ln(u)")),
    "negative": Operator(np.negative, ("-1",)),
    "exp": Operator(np.exp, ("exp(u)",)),
    "ln": Operator(np.log, ("1/u",)),
    "sqrt": Operator(np.sqrt, ("1/(2*sqrt(u))",)),
    "sin": Operator(np.sin, ("cos(u)",)),
    "cos": Operator(np.cos, ("-sin(u)",)),
    "tanh": Operator(np.tanh, ("1-tanh(u)**2",)),
    "abs": Operator(np.absolute, ("sign(u)",)),
    "sign": Operator(np.sign, ("0",)),
    "max": Operator(np.maximum, ("(1+sign(u-v))/2", "(1-sign(u-v))/2")),
    "min": Operator(np.minimum, ("(1-sign(u-v))/2", "(1+sign(u-v))/2")),
}
FUNCTIONS = [name for name in OPERATORS if name.isalpha() and name != "negative"]


def work_out(formula: ast.expr, n: T, number: Callable[[float], T], operate: Callable[..., T]) -> T:
    """The formula in values of any kind, from the inside out, by `operate(operator, *operands)`."""
    return _work_out(formula, {"n": n}, number, operate)


def _work_out(
    formula: ast.expr, values: dict[str, T], number: Callable[[float], T], operate: Callable[..., T]
) -> T:
    match formula:
        case ast.Name(name) if name in values:
            return values[name]
        case ast.Constant(int() | float() as value) if value < 1e100:
            return number(float(value))
        case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
            operator, operands = _SIGNS[type(sign)], [left, right]
        case ast.UnaryOp(ast.USub(), operand):
            operator, operands = "negative", [operand]
        case ast.Call(ast.Name(name), given, []) if (
            name in FUNCTIONS and len(given) == OPERATORS[name].apply.nin
        ):
            operator, operands = name, given
        case _:
            raise SyntaxError
    return operate(operator, *(_work_out(each, values, number, operate) for each in operands))


def parse(text: str) -> ast.expr:
    """Raises ValueError unless all of the text is a formula that has n in it."""
    try:
        formula = ast.parse(text if _PLAIN.fullmatch(text) else "", mode="eval").body
        if work_out(formula, True, lambda value: False, lambda operator, *has_n: any(has_n)):
            return formula
    except SyntaxError:
        pass
    raise ValueError(f"Invalid activation {text!r}")


@np.errstate(all="ignore")
def evaluate(formula: ast.expr, n: np.ndarray) -> np.ndarray:
    return work_out(formula, n, np.array, lambda operator, *operands: OPERATORS[operator].apply(*operands))


def derivative(formula: ast.expr) -> ast.expr:
    """By the chain rule: each part of the formula is worked out as the pair of itself and its derivative."""

    def chain(operator: str, *pairs: tuple[ast.expr, ast.expr]) -> tuple[ast.expr, ast.expr]:
        operands, slope = [part for part, _ in pairs], _number(0)
        for partial, (_, inner) in zip(OPERATORS[operator].partials, pairs, strict=True):
            named = dict(zip("uv", operands, strict=False))
            outer = _work_out(ast.parse(partial, mode="eval").body, named, _number, _simplified)
            slope = _simplified("+", slope, _simplified("*", inner, outer))
        return _simplified(operator, *operands), slope

    n: tuple[ast.expr, ast.expr] = ast.Name("n"), _number(1)
    return work_out(formula, n, lambda value: (_number(value), _number(0)), chain)[1]


def _number(value: float) -> ast.expr:
    size = ast.Constant(int(abs(value)) if float(value).is_integer() and abs(value) < 1e15 else abs(value))
    return ast.UnaryOp(ast.USub(), size) if value < 0 else size


def _simplified(operator: str, *operands: ast.expr) -> ast.expr:
    """The operation, without the zeros, ones and minus signs that nobody would write."""
    operation: Any = operator, *operands
    match operation:
        case ("*" | "/", ast.Constant(0) as kept, _) | ("*", _, ast.Constant(0) as kept):
            return kept
        case ("+" | "-", kept, ast.Constant(0)) | ("*" | "/" | "^", kept, ast.Constant(1)):
            return kept
        case ("+", ast.Constant(0), kept) | ("*", ast.Constant(1), kept):
            return kept
        case ("negative", ast.UnaryOp(_, kept)) | ("negative", ast.Constant(0) as kept):
            return kept
        case ("*" | "/", ast.UnaryOp(_, u), v) | ("*" | "/", u, ast.UnaryOp(_, v)):
            return _simplified("negative", _simplified(operator, u, v))
        case ("+" | "-", u, ast.UnaryOp(_, v)):
            return _simplified("-" if operator == "+" else "+", u, v)
        case ("*", u, ast.BinOp(ast.Constant(1), ast.Div(), v)):
            return _simplified("/", u, v)
        case ("-", ast.Constant(int() | float() as a), ast.Constant(int() | float() as b)):
            return _number(a - b)
        case ("negative", u):
            return ast.UnaryOp(ast.USub(), u)
    sign = next((sign for sign, name in _SIGNS.items() if name == operator), None)
    return (
        ast.BinOp(operands[0], sign(), operands[1])
        if sign
        else ast.Call(ast.Name(operator), list(operands), [])
    )
