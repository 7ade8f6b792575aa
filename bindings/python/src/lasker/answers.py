"""What statements answer."""

from __future__ import annotations

import inspect
import json
import os
import warnings
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .errors import Place, UnprovedWarning

if TYPE_CHECKING:
    from . import _native as native
    from ._translation import Translator
    from .positions import Move, Position


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Answer:
    """The answer to one statement. It prints as the command prints it."""

    place: Place
    """Where the statement stands."""
    assumptions: list[str]
    """The `assume` lines that it may rest on."""
    is_observed: bool
    """Whether it rests on a period that was only observed."""
    is_complete: bool
    """False if an error cut it short."""
    plan: list[str]
    """The methods that were used, and why."""
    _native: native.Answer
    _translator: Translator

    def format(self, name: str) -> str:
        """As "text", "json", "csv", "bfile", "oeis", "latex", "markdown" or "html"."""
        text = self._native.formatted(name)
        if text is None:
            raise ValueError(f"this answer cannot be written as {name!r}")
        return text

    def json(self) -> dict[str, Any]:
        """The object that `--format json` prints."""
        # `int` refuses a text of many digits.
        return dict(json.loads(self.format("json"), parse_int=lambda digits: int(Decimal(digits))))

    def __str__(self) -> str:
        return self.format("text").removesuffix("\n")

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return self.format("html")

    def _warn_if_unproved(self) -> None:
        """For where only the bare data is handed on."""
        caveats = self.assumptions + ["a period that was only observed"] * self.is_observed
        if caveats:
            folder = os.path.dirname(__file__)
            level = next(
                (own for own, at in enumerate(inspect.stack(0), 1) if os.path.dirname(at.filename) != folder), 1
            )
            warnings.warn(f"not proved: this rests on {'; '.join(caveats)}", UnprovedWarning, stacklevel=level)


class Answers(list[Answer]):
    """A list of answers that prints as the command prints them."""

    def __repr__(self) -> str:
        return "\n".join(map(repr, self)) or "[]"

    def _repr_html_(self) -> str:
        return "".join(answer._repr_html_() for answer in self)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result(Answer):
    """The answer to an expression that is no position."""

    value: Any


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Solution(Answer):
    """The answer to a position, or to `explain`."""

    position: Position
    outcome: str | None
    """Its letter, if one names it."""
    moves: list[Move]
    """The winning moves, or in scoring play the best."""
    has_more_moves: bool
    """Whether that list was cut short."""
    results: tuple[str, str] | None = None
    """For Left and for Right moving first: "win", "draw" or "loss"."""
    scores: tuple[Any, Any] | None = None
    """In scoring play, their margins."""
    winners: list[int] | None = None
    """With more than two players, those who can force a win."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Claim(Answer):
    """The answer to `claim` or `prove`. It is true if the claim holds."""

    title: str | None
    holds: bool
    cases: int
    """The cases in which it held, before any in which it failed."""
    counter_example: dict[str, Any] | None
    proof: str | None
    """By what it was proved. Without this, it holds only in the cases that were tried."""

    def __bool__(self) -> bool:
        return self.holds


class Conjecture(NamedTuple):
    """A formula that fits every case, with a `claim` of it, and a `prove` statement if that was proved."""

    formula: str
    claim: str
    theorem: str | None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Guess(Answer):
    """The answer to `guess`."""

    conjectures: list[Conjecture]
    """The likeliest first."""


class Plot(Answer):
    """The answer to `plot`."""

    def picture(self, extension: str) -> bytes:
        """The bytes of a "png", "svg" or "pdf" file, or of a "dot" file for the graph of a position."""
        picture = self._native.picture(extension)
        if picture is None:
            raise ValueError(f"this plot cannot be written as {extension!r}")
        return picture

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file, whose extension chooses the type."""
        Path(path).write_bytes(self.picture(Path(path).suffix[1:].lower()))
