"""Sentences for the user, kept as a template and arguments so that the GUI can translate them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Message:
    """Write the context and the template as literals, which is how scripts/translate finds them."""

    context: str
    template: str
    arguments: Mapping[str, object] = field(default_factory=dict)

    def format(self, **arguments: object) -> "Message":
        """Bind the template's {names}. An argument may itself be a Message."""
        return replace(self, arguments=arguments)

    def text(self, translate: Callable[[str, str], str]) -> str:
        arguments = {
            name: value.text(translate) if isinstance(value, Message) else value
            for name, value in self.arguments.items()
        }
        return translate(self.context, self.template).format(**arguments)

    def __str__(self) -> str:
        return self.text(lambda _context, template: template)


class Refusal(Exception):
    """Bad input, with a sentence that names the cause."""

    def __init__(self, message: Message, **arguments: object) -> None:
        self.message = message.format(**arguments) if arguments else message
        super().__init__(str(self.message))


UNREADABLE = Message("Documents", "“{name}” could not be read: {cause}.")
