"""Saves a widget from drawing the same thing again. Every part is refreshed on every change."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., None])


def skip_if_unchanged(method: Method) -> Method:
    """Skips a call whose arguments equal those of the last one. They must be all that it depends on."""

    @wraps(method)
    def call(self: Any, *arguments: object) -> None:
        name = f"_arguments_of_{method.__name__}"
        if getattr(self, name, None) != arguments:
            setattr(self, name, arguments)
            method(self, *arguments)

    return cast(Method, call)
