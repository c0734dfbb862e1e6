"""Numbers as people write and type them."""

import math
import re
from decimal import Decimal, InvalidOperation

from nnsim.engine.core.messages import Message, Refusal

LARGEST_TYPED = 1e9
# What is left when ordinary numbers cancel, as in 0.1 + 0.2 − 0.3.
ROUNDING_ERROR = 1e-14

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789j", "₀₁₂₃₄₅₆₇₈₉ⱼ")
_TYPED = str.maketrans("−–－,，。．／", "---..../")


def superscript(number: int | str) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def subscript(number: int | str) -> str:
    return str(number).translate(_SUBSCRIPTS)


def significant(value: float, digits: int = 4, typeable: bool = False, least: float = ROUNDING_ERROR) -> str:
    """`value` to so many significant digits, with a true minus sign and ×10ⁿ unless it is to be retyped.

    Anything nearer to 0 than `least` is written as 0.
    """
    if typeable:
        return f"{value + 0.0:.{digits}g}"
    if not math.isfinite(value):
        return "∞"
    if abs(value) < least:
        return "0"
    if 10**digits <= abs(value) < 1e6:
        return f"{value:.0f}".replace("-", "−")
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    power = f"×10{superscript(int(exponent))}" if exponent else ""
    return mantissa.replace("-", "−") + power


def fixed(value: float, decimals: int = 2) -> str:
    """A short label of steady width: whole numbers stay whole, and huge ones get an exponent."""
    if not abs(value) < 1e4:
        return significant(value, 2)
    places = 0 if value == round(value) else max(0, decimals - (abs(value) >= 100) * 2)
    return f"{value:z.{places}f}".replace("-", "−")


def parse_number(text: str, whole: bool = False) -> float:
    """Read 0.5, 0,5, −2, 1e-3 or 1/3. In a whole number, 5,000 is five thousand."""
    plain = text.translate(_TYPED).strip()
    if whole and re.fullmatch(r"[1-9]\d{0,2}([. ]\d{3})+", plain):
        plain = re.sub("[. ]", "", plain)
    numerator, slash, denominator = plain.partition("/")
    try:
        value = float(numerator) / (float(denominator) if slash else 1)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if math.isnan(value):
        raise Refusal(Message("Numbers", "“{text}” is not a number. Try 0.5, 0,5 or 1/2."), text=text[:40])
    if abs(value) > LARGEST_TYPED:
        raise Refusal(
            Message("Numbers", "“{text}” is too large: the limit is ±{limit:,.0f}."),
            text=text[:40],
            limit=LARGEST_TYPED,
        )
    if whole and not value.is_integer():
        raise Refusal(Message("Numbers", "“{text}” is not a whole number."), text=text[:40])
    return value


def typed_precision(text: str) -> float:
    """Half a unit in the last place that was typed. A fraction is exact."""
    try:
        return 0.5 * 10.0 ** min(int(Decimal(text.translate(_TYPED).strip()).as_tuple().exponent), 0)
    except InvalidOperation:
        return 0.0
