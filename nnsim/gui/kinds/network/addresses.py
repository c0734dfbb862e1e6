"""Which number a part of the diagram stands for, and where in the diagram a number is drawn."""

from nnsim.engine.core.refs import ValueRef
from nnsim.engine.network.wiring import BIAS, Link
from nnsim.gui.kinds.network.composing import TagKey
from nnsim.gui.widgets.diagram.figure import Hit


def ref_at(hit: Hit) -> ValueRef | None:
    """A note or a loose neuron, whose key is negative, has no number."""
    if isinstance(hit.key, TagKey):
        return hit.key.ref if hit.key.neuron >= 0 else None
    if hit.kind == "link":
        return ValueRef.weight(*hit.key)
    return ValueRef("output", hit.key) if hit.kind in ("node", "port") and hit.key >= 0 else None


def hits_of(ref: ValueRef) -> list[Hit]:
    if ref.source == BIAS:
        return [Hit("tag", TagKey("bias", ref.owner)), Hit("node", ref.owner)]
    if ref.source is not None:
        return [Hit("link", Link(*ref.link))]
    return [Hit("tag", TagKey("error", ref.owner)) if ref.neuron is None else Hit("node", ref.neuron)]
