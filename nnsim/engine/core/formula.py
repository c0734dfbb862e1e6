"""Formulas as small trees, so that one tree can be shown in symbols, shown in numbers and checked."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from nnsim.engine.core.messages import Message
from nnsim.engine.core.refs import ValueRef


class Tone(Enum):
    """What a number's colour means."""

    PLAIN = auto()
    SIGNED = auto()  # a weight or value, coloured by its sign
    CHANGE = auto()  # error flowing back, or the thing changing now


class Expression:
    def __add__(self, other: "Expression") -> "Expression":
        return Operation("+", (self, other))

    def __sub__(self, other: "Expression") -> "Expression":
        return Operation("-", (self, other))

    def __mul__(self, other: "Expression") -> "Expression":
        return Operation("*", (self, other))

    def __truediv__(self, other: "Expression") -> "Expression":
        return Operation("/", (self, other))

    def __neg__(self) -> "Expression":
        return Operation("negative", (self,))

    def squared(self) -> "Expression":
        return Operation("square", (self,))


@dataclass(frozen=True)
class Term(Expression):
    """A named number. `symbol` may hold _{subscripts} and ^{superscripts}, and never users' text.

    `ref` is the address of this very number, which is explained when the term is clicked.
    """

    symbol: str
    value: float
    tone: Tone = Tone.PLAIN
    ref: ValueRef | None = None


@dataclass(frozen=True)
class Matrix(Expression):
    """Rows of terms under one symbol. Multiplying two is the matrix product."""

    symbol: str
    rows: tuple[tuple[Term, ...], ...]

    @classmethod
    def column(cls, symbol: str, terms: Iterable[Term]) -> "Matrix":
        return cls(symbol, tuple((term,) for term in terms))


@dataclass(frozen=True)
class Constant(Expression):
    """A number that reads the same in symbols and in numbers, such as ½."""

    text: str
    value: float


@dataclass(frozen=True)
class Operation(Expression):
    """`operator` is one of + - * / negative square, or the name of a function."""

    operator: str
    operands: tuple[Expression, ...]


ZERO = Constant("0", 0.0)
HALF = Constant("½", 0.5)
ONE = Constant("1", 1.0)
TWO = Constant("2", 2.0)


def call(function: str, *arguments: Expression) -> Expression:
    return Operation(function, arguments)


def total(parts: Iterable[Expression]) -> Expression:
    operands = tuple(parts) or (ZERO,)
    return operands[0] if len(operands) == 1 else Operation("+", operands)


@dataclass(frozen=True)
class Equation:
    """`result` holds the value that the engine computed; `expression` says how, if it is not simply given."""

    result: Term | Matrix
    expression: Expression | None = None


@dataclass(frozen=True)
class Explanation:
    title: Message
    sentence: Message
    equations: tuple[Equation, ...] = ()
