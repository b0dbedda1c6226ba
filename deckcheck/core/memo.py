"""Remembering answers in a process that runs for months."""

from typing import TypeVar

Question = TypeVar("Question")
Reply = TypeVar("Reply")

_MOST_ENTRIES = 50_000
_LONGEST_TEXT = 200


class Memo(dict[Question, Reply]):
    """A cache that threads may share, and that users' text cannot grow without end.

    Read it in one step, as with `get`: another thread may empty it between two.
    """

    def keep(self, question: Question, reply: Reply) -> Reply:
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        if not isinstance(question, str) or len(question) <= _LONGEST_TEXT:
            self[question] = reply
        return reply
