"""A term's symbol for places that cannot hold a typeset formula."""

import html
import re

from nnsim.engine.core.numerals import subscript, superscript


def symbol_html(symbol: str) -> str:
    marked = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", html.escape(symbol))
    return re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", marked)


def symbol_text(symbol: str) -> str:
    """With raised and lowered digits in place of markup."""
    lowered = re.sub(r"_\{(.*?)\}", lambda found: subscript(found[1]), symbol)
    return re.sub(r"\^\{(.*?)\}", lambda found: superscript(found[1]), lowered)
