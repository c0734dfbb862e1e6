"""Words on their way to the screen: translated, and never mistaken for markup."""

import html

from PySide6.QtCore import QCoreApplication, QLocale

from nnsim.documents.document import Text, in_language
from nnsim.engine.messages import Message


def say(message: Message) -> str:
    return message.text(QCoreApplication.translate)


def language() -> str:
    return QLocale().name().partition("_")[0]


def localised(text: Text) -> str:
    return in_language(text, language())


def as_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that shows `text` as it is."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def as_caption(text: str) -> str:
    """Menus, tabs and buttons read a lone & as a keyboard mnemonic."""
    return text.replace("&", "&&")
