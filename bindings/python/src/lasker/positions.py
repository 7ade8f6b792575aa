"""Games, their positions and their moves."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from .errors import LimitError, MistakeError
from .values import HasFields, Object, Summable, arguments_of

if TYPE_CHECKING:
    from .answers import Solution
    from .session import Session


@dataclass(frozen=True)
class Move:
    """A move from a position."""

    label: str
    """The move in words."""
    to: Position
    """The bare position that it leaves. That knows neither whose turn it is, nor what the move's `kind` imposes."""
    player: int | None
    """1 for Left and 2 for Right, or None if none was named and either can make it."""
    kind: str
    """One of "ordinary", "entailing", "carry_on" and "winning"."""
    points: int | Fraction
    """What it scores."""

    def __str__(self) -> str:
        return f"{self.label} → {self.to}" + ("" if self.kind == "ordinary" else f" ({self.kind})")


class Ruleset(Object):
    """A game with its parameters."""

    def __call__(self, /, *fields: object, **named: object) -> Position:
        """The position with these fields, in order or by name."""
        names, bindings = arguments_of(fields, named)
        return as_position(self._session, self._ask(f"G({names})", **bindings))


class Position(Summable, HasFields):
    """A position, or a sum of them. Its fields are attributes, and nothing is solved until it is asked for.

    `==` says whether two are the same position. To compare them as games, compare their `value`.
    Where a method takes a `player`, 1 is Left and 2 is Right, and it is needed only where the players differ.
    """

    def _operate(self, expression: str, other: object) -> Any:
        result = super()._operate(expression, other)
        return result if result is NotImplemented else as_position(self._session, result)

    def __neg__(self) -> Position:
        return as_position(self._session, super().__neg__())

    @property
    def parts(self) -> list[Position]:
        """The parts of the sum, as it is written."""
        return [as_position(self._session, part) for part in self._handle.parts(self._translator())]

    @property
    def outcome(self) -> str:
        """Who wins: "P", "N", "L", "R" or "D"."""
        return str(self._ask("outcome(G)"))

    @property
    def grundy(self) -> Any:
        """The Sprague-Grundy value."""
        return self._ask("grundy(G)")

    @property
    def value(self) -> Any:
        """The value: a `GameValue`, or an `int` or a `Fraction` if it is a number."""
        return self._ask("value(G)")

    def options(self, player: int | None = None) -> set[Position]:
        """The bare positions one move away. `moves` also tells their kinds."""
        return {as_position(self._session, option) for option in self._ask_for("options", player)}

    def moves(self, player: int | None = None) -> list[Move]:
        """Every move."""
        records = (record.fields for record in self._ask_for("moves", player))
        return [
            Move(own["label"], as_position(self._session, own["option"]), player, own["kind"], own["points"])
            for own in records
        ]

    def winning_moves(self, player: int | None = None) -> list[Move]:
        """Every winning move of that player, or of both."""
        solution = self._solution("", every_move=True)
        if solution.scores:
            raise MistakeError("in scoring play no move simply wins: `solve().moves` get the best margin")
        if player not in ((None, 1) if solution.winners is not None else (None, 1, 2)):
            raise ValueError("the player is 1 or 2, and with more players only the first is solved here")
        if solution.has_more_moves:
            raise LimitError("not all the winning moves can be listed: `solve().moves` has the first")
        solution._warn_if_unproved()
        return [
            replace(own, player=player or own.player)
            for own in solution.moves
            if not player or own.player in (None, player)
        ]

    def solve(self) -> Solution:
        """Who wins, with the first 20 winning or best moves."""
        return self._solution("")

    def explain(self) -> Solution:
        """As `solve`, with a text that says why."""
        return self._solution("explain ")

    def _solution(self, verb: str, every_move: bool = False) -> Solution:
        from .answers import Solution

        (answer,) = self._session._answers(verb + "G", "every_move" if every_move else "solve", {"G": self})
        assert isinstance(answer, Solution)
        return answer

    def _ask_for(self, function: str, player: int | None) -> Any:
        return self._ask(f"{function}(G)") if player is None else self._ask(f"{function}(G, p)", p=player)

    def _repr_html_(self) -> str | None:
        return self._handle.html()


class _Valued(Position):
    """The empty sum or a lone value, which the language holds as that value."""

    def __init__(self, session: Session, value: object) -> None:
        self._session, self._alone = session, value

    def __repr__(self) -> str:
        return str(self._alone)

    def _bound(self) -> object:
        return self._alone

    @property
    def fields(self) -> dict[str, Any]:
        return {}

    @property
    def parts(self) -> list[Position]:
        return [] if repr(self) == "0" else [self]

    def _solution(self, verb: str, every_move: bool = False) -> Solution:
        # Alone, a value is only printed.
        return super()._solution("explain ", every_move)

    def _repr_html_(self) -> None:
        return None


def as_position(session: Session, value: object) -> Position:
    """So that every move leads to a `Position`."""
    return value if isinstance(value, Position) else _Valued(session, value)
