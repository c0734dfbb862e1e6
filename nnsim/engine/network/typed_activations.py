"""An activation as people write it, such as `f(x) = 1/(1+e^(-2x))`, and as a document names it."""

import ast
import math
import re
import unicodedata

import numpy as np

from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.numerals import significant
from nnsim.engine.network import formulas
from nnsim.engine.network.activations import ACTIVATIONS

TRIED = np.arange(-100, 101) / 10  # the values of n at which a formula must give a number

_BUILT_IN = {name.lower(): name for name in ACTIVATIONS} | {"sigmoid": "logsig", "tanh": "tansig"}
_WORDS = {
    **{name: name for name in formulas.FUNCTIONS},
    **dict.fromkeys(("n", "net", "x", "z", "v", "u"), "n"),
    **{"log": "ln", "sgn": "sign", "√": "sqrt", "e": "e", "pi": repr(math.pi), "π": repr(math.pi)},
}
_MARKS = str.maketrans("−–×·⋅÷[]{}", "--***/()()") | str.maketrans({"²": "^2", "³": "^3"})
_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[^\W\d]+|\*\*|\S")


def read_activation(typed: str) -> str:
    """The name of a built-in activation, or else the formula as `formulas.parse` takes it."""
    text = unicodedata.normalize("NFKC", typed.translate(_MARKS)).lower().rpartition("=")[2].strip()
    if text in _BUILT_IN:
        return _BUILT_IN[text]
    too_long = Message("Activations", "A formula may have at most {limit} characters.")
    if len(text) > formulas.LONGEST:
        raise Refusal(too_long, limit=formulas.LONGEST)
    # Books raise all of −2n, but a calculator would raise only the −2.
    if found := re.search(r"\^\s*-?[\d.]+[a-z(]", text):
        message = Message("Activations", "“{text}” can be read in two ways. Put the power in brackets.")
        raise Refusal(message, text=found[0])
    try:
        # Only numbers, signs and the words of _WORDS get this far, and the tree is never compiled.
        tree = _Exponentials().visit(ast.parse(" ".join(_tokens(text)), mode="eval").body)
        if len(name := ast.unparse(tree).replace(" ", "")) > formulas.LONGEST:
            raise Refusal(too_long, limit=formulas.LONGEST)
        values = formulas.evaluate(formulas.parse(name), TRIED)
    except (SyntaxError, ValueError, RecursionError) as error:
        message = Message(
            "Activations",
            "“{text}” is not a whole formula in n. Check its brackets and signs, as in 1/(1+exp(-2n)).",
        )
        raise Refusal(message, text=typed[:40]) from error
    for n in sorted(TRIED[~np.isfinite(values)], key=abs):
        message = Message("Activations", "This has no value at n = {n}. An activation needs one for every n.")
        raise Refusal(message, n=significant(n))
    return name


def as_typed(activation: str) -> str:
    """As a person would type it. `read_activation` reads it back."""
    text = activation.replace("**", "^").replace(repr(math.pi), "pi")
    return re.sub(r"(?<![\^\d./])(?<!\^-)([\d.]+)\*(?=[a-z(])", r"\1", text)


def _tokens(text: str) -> list[str]:
    """With the products that people leave out, as in 2n, and with |n| as abs(n)."""
    tokens: list[str] = []
    for token in _TOKEN.findall(re.sub(r"\|([^|]+)\|", r" abs(\1)", re.sub(r"\bnp\.|\.(?=[*/^])", "", text))):
        if not re.fullmatch(r"[\d.].*|[-+*/^(),]|\*\*", token) and token not in _WORDS:
            message = Message(
                "Activations", "“{word}” is not known. Use n, numbers, + − * / ^ and {functions}."
            )
            raise Refusal(message, word=token[:20], functions=", ".join(formulas.FUNCTIONS))
        token = _WORDS.get(token, token.replace("^", "**"))
        after_value = tokens and re.fullmatch(r"[\d.].*|[ne)]", tokens[-1])
        if after_value and re.match(r"[a-z(]" if tokens[-1] != ")" else r"[\w(]", token):
            tokens.append("*")
        tokens.append(token)
    return tokens


class _Exponentials(ast.NodeTransformer):
    """Turns e^u into exp(u), and any other e into its value."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        match node:
            case ast.BinOp(ast.Name("e"), ast.Pow(), power):
                return ast.Call(ast.Name("exp"), [self.visit(power)], [])
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(math.e) if node.id == "e" else node
