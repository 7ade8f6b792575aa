"""The values that Python has no type for."""

from __future__ import annotations

import enum
import numbers
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ._native import Handle

if TYPE_CHECKING:
    from ._translation import Translator
    from .session import Session


class _Word(enum.Enum):
    DRAW = "draw"


DRAW = _Word.DRAW
"""The language's word `draw`."""


class Graph(NamedTuple):
    """A graph, where networkx is not installed."""

    vertices: tuple[int, ...]
    edges: tuple[tuple[int, int], ...]


def arguments_of(values: Sequence[object], named: Mapping[str, object]) -> tuple[str, dict[str, object]]:
    """A list of arguments that are only names, and the values to bind to those."""
    for name in named:
        if not name.isidentifier():
            raise ValueError(f"{name!r} is not the name of a field")
    bindings = {f"argument_{number}": value for number, value in enumerate([*values, *named.values()], 1)}
    starts = [""] * len(values) + [f"{name} = " for name in named]
    return ", ".join(start + name for start, name in zip(starts, bindings, strict=True)), bindings


class Object:
    """A value that Lasker holds. It comes from a session, and can be given back as an argument."""

    def __init__(self, session: Session, handle: Handle) -> None:
        self._session, self._handle = session, handle

    def __repr__(self) -> str:
        return self._handle.text()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._key() == other._key() and bool(self._ask("G == H", H=other))

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        """What equal values share. A sum is the same in any order, also inside a field."""
        text = repr(self)
        return tuple(sorted(re.findall(r"\w+", text))) if " + " in text else (text,)

    def __deepcopy__(self, memo: object) -> Object:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} belongs to its session: keep its text, which Lasker can read")

    def __copy__(self) -> Object:
        return self

    def _bound(self) -> object:
        return self._handle

    def _ask(self, expression: str, **bindings: object) -> Any:
        return self._session._value(expression, "built_in", {"G": self, **bindings})

    def _translator(self) -> Translator:
        from ._translation import Translator

        return Translator(self._session)


class Summable(Object):
    """What has `+`, `-` and multiples."""

    def _operate(self, expression: str, other: object) -> Any:
        return self._ask(expression, H=other) if isinstance(other, Summable | numbers.Rational) else NotImplemented

    def __add__(self, other: object) -> Any:
        return self._operate("G + H", other)

    def __radd__(self, other: object) -> Any:
        return self._operate("H + G", other)

    def __sub__(self, other: object) -> Any:
        return self._operate("G - H", other)

    def __rsub__(self, other: object) -> Any:
        return self._operate("H - G", other)

    def __mul__(self, other: object) -> Any:
        return self._operate("H * G", other)

    __rmul__ = __mul__

    def __neg__(self) -> Any:
        return self._ask("-G")


class Ordered(Summable):
    """What has an order too, and is set as mathematics."""

    def __eq__(self, other: object) -> bool:
        is_comparable = type(other) is type(self) or isinstance(other, numbers.Rational) and not isinstance(other, bool)
        return bool(self._ask("G == H", H=other)) if is_comparable else NotImplemented

    __hash__ = Object.__hash__

    def __lt__(self, other: object) -> Any:
        return self._operate("G < H", other)

    def __le__(self, other: object) -> Any:
        return self._operate("G <= H", other)

    def __gt__(self, other: object) -> Any:
        return self._operate("G > H", other)

    def __ge__(self, other: object) -> Any:
        return self._operate("G >= H", other)

    def _repr_latex_(self) -> str:
        return "$" + (self._handle.latex() or "").replace("\\allowbreak", "") + "$"


class GameValue(Ordered):
    """The value of a game, if that is no number. The order is partial: `*` is neither above nor below 0."""

    def is_confused_with(self, other: object) -> bool:
        """Whether neither is at least the other."""
        return bool(self._ask("confused(G, H)", H=other))

    @property
    def temperature(self) -> Any:
        """The temperature, as an `int` or a `Fraction`."""
        return self._ask("temperature(G)")

    @property
    def mean(self) -> Any:
        """The mean, as an `int` or a `Fraction`."""
        return self._ask("mean(G)")


class Irrational(Ordered):
    """An exact number with a square root, such as `phi`."""

    def __truediv__(self, other: object) -> Any:
        return self._operate("G / H", other)

    def __rtruediv__(self, other: object) -> Any:
        return self._operate("H / G", other)

    def __pow__(self, other: object) -> Any:
        return self._operate("G^H", other)

    def __floor__(self) -> int:
        return int(self._ask("floor(G)"))

    def __ceil__(self) -> int:
        return int(self._ask("ceil(G)"))

    def __float__(self) -> float:
        # Enough places for the least float.
        return float(self._ask("decimal(G, 350)"))


class Grid(Object):
    """A board. `board[r, c]` is a square."""

    @property
    def rows(self) -> list[str]:
        """A text for each row."""
        return self._handle.rows()

    def __getitem__(self, square: tuple[int, int]) -> str:
        row, column = square
        return str(self._ask("G[r, c]", r=row, c=column))

    def _repr_html_(self) -> str:
        return self._handle.html()


class Function(Object):
    """A function of the language, which can be called or passed on."""

    def __call__(self, *arguments: object) -> Any:
        """Its value for these arguments."""
        names, bindings = arguments_of(arguments, {})
        return self._ask(f"G({names})", **bindings)


class HasFields(Object):
    """What has fields that are read with a dot."""

    @property
    def fields(self) -> dict[str, Any]:
        """Each field by its name. This also reaches one whose name the class has taken."""
        return self._handle.fields(self._translator())

    def __getattr__(self, name: str) -> Any:
        fields = {} if name.startswith("_") else self.fields
        if name not in fields:
            raise AttributeError(f"this {type(self).__name__} has no `{name}`; its fields are {list(fields)}")
        return fields[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.fields]


class Record(HasFields):
    """A period, a move, an automaton, a quotient or a thermograph."""

    def __getattr__(self, name: str) -> Any:
        super().__getattr__(name)
        # The language says if the numbers of a period were only observed.
        return self._ask(f"G.{name}")
