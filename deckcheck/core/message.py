"""What there is to say, kept as data until a front end words it.

`str(message)` is the English that programs read, and `message.worded()` is in the reader's language.
Babel collects the templates, so each is written out in the call that takes it.
"""

import re
from collections.abc import Mapping
from typing import Any

from deckcheck.core.language import ENGLISH, translations, voice

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


class Message:
    """A whole sentence, or a label, with a value for each `{placeholder}`. A value may be a message too."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template = template
        self.values: Mapping[str, Any] = values

    def worded(self, language: str | None = None) -> str:
        language = language or voice().language
        template, values = self.template_in(language), self.values
        if not values:
            return template
        return PLACEHOLDER.sub(
            lambda found: (
                shown(values[found[1]], found[2] or "", language) if found[1] in values else found[0]
            ),
            template,
        )

    def template_in(self, language: str) -> str:
        return self.template and translations(language).gettext(self.template)

    @property
    def texts(self) -> tuple[str, ...]:
        """The arguments that made it, but for its values."""
        return (self.template,)

    def __str__(self) -> str:
        return self.worded(ENGLISH)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __bool__(self) -> bool:
        return bool(self.template)


NOTHING = Message("")
Prose = Message | str
"""A plain string is shown as it stands: a name, or a user's own text."""


class Plural(Message):
    """A message whose form depends on `count`, which is a value too."""

    __slots__ = ("many",)

    def __init__(self, one: str, many: str, /, count: int, **values: Any) -> None:
        super().__init__(one, count=count, **values)
        self.many = many

    @property
    def texts(self) -> tuple[str, ...]:
        return self.template, self.many

    def template_in(self, language: str) -> str:
        return translations(language).ngettext(self.template, self.many, abs(self.values["count"]))


class Word(Message):
    """A message that English spells like another, or that is too short to translate without its context."""

    __slots__ = ("context",)

    def __init__(self, context: str, template: str, /, **values: Any) -> None:
        super().__init__(template, **values)
        self.context = context

    @property
    def texts(self) -> tuple[str, ...]:
        return self.context, self.template

    def template_in(self, language: str) -> str:
        return translations(language).pgettext(self.context, self.template)


class Advice(Message):
    """A fix that takes a flag or a button. A front end may word it its own way, by its name."""

    __slots__ = ("name",)

    def __init__(self, name: str, template: str, /, **values: Any) -> None:
        super().__init__(template, **values)
        self.name = name

    @property
    def texts(self) -> tuple[str, ...]:
        return self.name, self.template

    def template_in(self, language: str) -> str:
        own = voice().advice.get(self.name)
        return super().template_in(language) if own is None else own.template_in(language)


def worded(prose: object) -> str:
    """Anything, as the reader should see it."""
    return prose.worded() if isinstance(prose, Message) else str(prose)


def tr(template: str, /, **values: Any) -> str:
    """For views: a message, worded at once."""
    return Message(template, **values).worded()


def trn(one: str, many: str, /, count: int, **values: Any) -> str:
    """For views: a plural, worded at once."""
    return Plural(one, many, count, **values).worded()


def shown(value: object, layout: str = "", language: str | None = None) -> str:
    """A value in a `format` layout, with the language's own marks in a number: `68.43%`, `68,43 %`."""
    language = language or voice().language
    if isinstance(value, Message):
        return value.worded(language)
    if not isinstance(value, int | float):
        return str(value)
    text = format(value, layout)
    if language == ENGLISH or text.isdecimal():
        return text
    marks = {
        ord(","): Word("thousands separator", ",").worded(language),
        ord("."): Word("decimal mark", ".").worded(language),
    }
    number = text.removesuffix("%").translate(marks)
    return Word("percentage", "{number}%", number=number).worded(language) if "%" in text else number
