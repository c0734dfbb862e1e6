"""Text on its way to the screen, which must never be mistaken for markup."""

import html


def as_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that shows `text` as it is."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def as_caption(text: str) -> str:
    """Menus, tabs and buttons read a lone & as a keyboard mnemonic."""
    return text.replace("&", "&&")
