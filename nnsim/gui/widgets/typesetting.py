"""Turns formula trees into Qt rich text."""

import html
import re
from collections.abc import Collection, Iterable

from nnsim.app.translation import say
from nnsim.engine.core.formula import Constant, Equation, Expression, Matrix, Operation, Term, Tone
from nnsim.engine.core.messages import Message
from nnsim.engine.core.numerals import significant, subscript, superscript
from nnsim.engine.core.refs import ValueRef
from nnsim.gui.widgets.theme import theme

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_INFIX = {"+": (" + ", _SUM), "-": (" − ", _SUM), "*": ("&#8239;·&#8201;", _PRODUCT), "/": (" / ", _PRODUCT)}
_MIDDLE = '<td valign="middle" style="white-space:nowrap">'
_IN_A_ROW = f'<table cellspacing="0" cellpadding="0"><tr>{_MIDDLE}{{}}</td></tr></table>'


def symbol_html(symbol: str) -> str:
    marked = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", html.escape(symbol))
    return re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", marked)


def symbol_text(symbol: str) -> str:
    """With raised and lowered digits in place of markup."""
    lowered = re.sub(r"_\{(.*?)\}", lambda found: subscript(found[1]), symbol)
    return re.sub(r"\^\{(.*?)\}", lambda found: superscript(found[1]), lowered)


def bold(heading: Message) -> str:
    return f"<b>{html.escape(say(heading))}</b>"


class Typesetter:
    """A term with a ref becomes a link, whose address is its index in `refs`."""

    def __init__(
        self,
        digits: int,
        flat: bool = False,
        links: bool = True,
        withheld: Collection[str] = (),
        narrow: bool = False,
    ) -> None:
        """With `flat`, symbols are spelt so that they survive as plain text. `withheld` symbols read “?”."""
        self._digits, self._links, self._withheld = digits, links, withheld
        self._narrow = narrow
        self._symbol = (lambda symbol: html.escape(symbol_text(symbol))) if flat else symbol_html
        self.refs: list[ValueRef] = []

    def equations(self, equations: Iterable[Equation]) -> str:
        rows = "".join(self._rows(equation) for equation in equations)
        return f'<table cellspacing="0" cellpadding="0">{rows}</table>'

    def name(self, equation: Equation) -> str:
        """Uncoloured, since a colour would give away the sign."""
        return self._symbol(equation.result.symbol)

    def givens(self, equations: Iterable[Equation]) -> str:
        """Names and values, side by side."""
        parts = (f"{self.name(each)}&nbsp;=&nbsp;{self._numbers(each.result)}" for each in equations)
        return _IN_A_ROW.format("&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;".join(parts))

    def line(self, equation: Equation) -> str:
        """The name, the numbers and the result, without the formula in symbols."""
        worked = [self._numbers(equation.expression)] if isinstance(equation.expression, Operation) else []
        name, result = self._symbols(equation.result), self._numbers(equation.result)
        return " =&nbsp;".join([name, *worked, f"<b>{result}</b>"])

    def _rows(self, equation: Equation) -> str:
        """The formula in symbols, then in numbers, with the equals signs in one column."""
        name = self._symbols(equation.result)
        return "".join(
            f'<tr><td align="right" valign="{"middle" if "<table" in line else "top"}" '
            f'style="white-space:nowrap">{"" if index else name}&nbsp;{sign}&nbsp;</td>'
            f"<td>{line}</td></tr>"
            for index, (sign, line) in enumerate(self._lines(equation))
        )

    def _lines(self, equation: Equation) -> list[tuple[str, str]]:
        """Each with the sign that leads it."""
        expression, result = equation.expression, f"<b>{self._numbers(equation.result)}</b>"
        if expression is None or isinstance(expression, Constant):
            return [("=", result)]
        symbols, numbers = self._symbols(expression), self._numbers(expression)
        if not isinstance(expression, Operation):
            return [("=", f"{symbols} =&nbsp;{result}")]
        if not isinstance(equation.result, Matrix):
            return [("=", symbols), ("=", f"{numbers} =&nbsp;{result}")]
        if self._narrow:  # A function's argument has been worked out just above.
            terms = expression.operands if expression.operator in ("+", "-") else ()
            sign = "−" if expression.operator == "-" else "+"
            pieces = [(sign if rank else "=", self._numbers(each)) for rank, each in enumerate(terms)]
            pieces.append(("=", result))
        elif numbers.count("<table") > 1:
            pieces = [("=", numbers), ("=", result)]
        else:
            pieces = [("=", f"{numbers}&nbsp;=&nbsp;{result}")]
        return [("=", symbols), *((sign, _IN_A_ROW.format(piece)) for sign, piece in pieces)]

    def _symbols(self, expression: Expression) -> str:
        return self._set(expression, in_numbers=False)[0]

    def _numbers(self, expression: Expression) -> str:
        return self._set(expression, in_numbers=True)[0]

    def _set(self, expression: Expression, in_numbers: bool) -> tuple[str, int]:
        """The text, and how tightly it binds."""
        if isinstance(expression, Constant):
            return expression.text, _ATOM
        if isinstance(expression, Matrix):
            name = f"<b>{symbol_html(expression.symbol)}</b>"
            return self._matrix(expression) if in_numbers else name, _ATOM
        if isinstance(expression, Term):
            negative = in_numbers and expression.value < 0 and expression.symbol not in self._withheld
            return self._term(expression, in_numbers), _SUM if negative else _ATOM
        assert isinstance(expression, Operation)
        operator, operands = expression.operator, expression.operands
        if operator == "negative":
            return "−" + self._bracketed(operands[0], in_numbers, _PRODUCT), _SUM
        if operator == "square":
            return self._bracketed(operands[0], in_numbers, _ATOM) + "²", _POWER
        if operator not in _INFIX:
            arguments = ", ".join(self._set(operand, in_numbers)[0] for operand in operands)
            return f"{operator}({arguments})", _ATOM
        sign, binding = _INFIX[operator]
        first, *rest = operands
        # A leading minus needs no brackets.
        leading = isinstance(first, Term) or (isinstance(first, Operation) and first.operator == "negative")
        parts = [self._bracketed(first, in_numbers, _SUM if leading else binding)]
        for operand in rest:
            text = self._bracketed(operand, in_numbers, _ATOM - 1 if operator == "/" else _PRODUCT)
            parts.append(f"({text})" if re.match(r"(<[^>]*>)*−", text) else text)
        return sign.join(parts), binding

    def _bracketed(self, expression: Expression, in_numbers: bool, needed: int) -> str:
        text, binding = self._set(expression, in_numbers)
        if binding >= needed:
            return text
        # A bracket that holds only two terms reads best unbroken.
        operands = expression.operands if isinstance(expression, Operation) else ()
        short = len(operands) == 2 and not any(isinstance(each, Operation) for each in operands)
        return f'<span style="white-space:nowrap">({text})</span>' if short else f"({text})"

    def _matrix(self, matrix: Matrix) -> str:
        """Rich text has no inline tables, so a matrix closes the cell that it is in and takes its own."""
        edge = f"1px solid {theme().muted}"
        left, right = (
            f'<td rowspan="{len(matrix.rows)}" style="font-size:8px; padding:0 1px; border-top:{edge}; '
            f'border-bottom:{edge}; border-{side}:{edge}">&nbsp;</td>'
            for side in ("left", "right")
        )
        cell = '<td align="right" style="padding:0 4px; white-space:nowrap">{}</td>'
        rows = [
            "".join(cell.format(self._term(term, in_numbers=True)) for term in row) for row in matrix.rows
        ]
        rows[0] = left + rows[0] + right
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        table = f'<table cellspacing="0" style="margin:2px 0; border-collapse:collapse">{body}</table>'
        return f"</td>{_MIDDLE}{table}</td>{_MIDDLE}"

    def _term(self, term: Term, in_numbers: bool) -> str:
        colours = theme()
        by_tone = {Tone.SIGNED: colours.signed_text(term.value), Tone.CHANGE: colours.change}
        colour = by_tone.get(term.tone, colours.ink)
        text = significant(term.value, self._digits) if in_numbers else self._symbol(term.symbol)
        if term.symbol in self._withheld:
            colour, text = colours.change, "?" if in_numbers else text
        style = f'style="color:{colour}; text-decoration:none; white-space:nowrap"'
        if term.ref is None or not self._links:
            return f"<span {style}>{text}</span>"
        self.refs.append(term.ref)
        return f'<a href="#{len(self.refs) - 1}" {style}>{text}</a>'
