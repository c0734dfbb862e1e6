"""Refusing a record whose fields contradict one another."""

from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Refusal


def require(fine: object, name: str) -> None:
    if not fine:
        message = QT_TRANSLATE_NOOP("Documents", "`{name}` does not fit the rest of the experiment.")
        raise Refusal(message, name=name)
