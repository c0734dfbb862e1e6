"""Words in the user's language."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QCoreApplication, QLocale

from nnsim.documents.document import Text, in_language
from nnsim.engine.core.messages import Message


def say(message: Message) -> str:
    return message.text(QCoreApplication.translate)


def said(captions: Mapping[Any, Message]) -> dict[Any, str]:
    return {key: say(caption) for key, caption in captions.items()}


def language() -> str:
    return QLocale().name().partition("_")[0]


def localised(text: Text) -> str:
    return in_language(text, language())
