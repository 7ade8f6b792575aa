"""Why there is no answer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .answers import Answer


class Place(NamedTuple):
    """A part of a text. Lines and columns count from 1, and the end is just after its last character."""

    source: str
    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class Error(Exception):
    """Any failure of a statement. It prints as the command prints it."""

    message: str
    """What is wrong, and in what circumstances."""
    help: str | None = None
    """How to mend it."""
    place: Place | None = None
    """The cause, which may be in a rule of another file."""
    answers: Sequence[Answer] = ()
    """The answers that were finished before it, and any that it cut short."""

    def __init__(self, report: str) -> None:
        super().__init__(report)
        self.message = report

    def __reduce__(self) -> tuple[Any, ...]:
        # A pool of processes pickles an error, and answers cannot leave their process.
        return type(self), self.args, {"message": self.message, "help": self.help, "place": self.place}

    def _render_traceback_(self) -> list[str]:
        # In a notebook this package's own frames would bury the cause.
        return f"{type(self).__name__}: {self}".splitlines()


class MistakeError(Error):
    """The rules or the question are wrong."""


class LimitError(Error):
    """A limit was reached, or no method can answer."""


class TimeLimitError(LimitError):
    """The session's `timeout` was reached."""


class MemoryLimitError(LimitError):
    """The session's `max_memory` was reached."""


class Interrupted(Error):
    """Another thread called `Session.interrupt`. Ctrl-C raises `KeyboardInterrupt` instead."""


class InternalError(Error):
    """A bug in Lasker. The session keeps its definitions, and forgets what it had found."""


class UnprovedWarning(UserWarning):
    """A value rests on an `assume` line, or on a period that was only observed."""


_CLASSES: dict[str, type[Error]] = {
    "mistake": MistakeError,
    "limit": LimitError,
    "timeout": TimeLimitError,
    "memory": MemoryLimitError,
    "interrupted": Interrupted,
    "bug": InternalError,
}


def from_failure(failure: dict[str, Any], answers: Sequence[Answer]) -> Error:
    """The exception for what the compiled module reports."""
    error = _CLASSES[failure["kind"]](failure["report"])
    error.message, error.help, error.answers = failure["message"], failure.get("help"), answers
    error.place = Place(*failure["place"]) if failure.get("place") else None
    return error
