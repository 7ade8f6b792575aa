"""The values that need Python's libraries or this package's classes to cross."""

from __future__ import annotations

import builtins
import itertools
import numbers
import operator
import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import Handle
from .answers import Answer, Claim, Conjecture, Guess, Plot, Result, Solution
from .errors import Place
from .positions import Move, Position, Ruleset, as_position
from .table import Table
from .values import DRAW, Function, GameValue, Graph, Grid, Irrational, Object, Record

if TYPE_CHECKING:
    from .session import Session

_OBJECTS: dict[str, type[Object]] = {
    "position": Position,
    "ruleset": Ruleset,
    "function": Function,
    "game_value": GameValue,
    "irrational": Irrational,
    "grid": Grid,
    "record": Record,
}
_ANSWERS: dict[str, type[Answer]] = {
    "value": Result,
    "position": Solution,
    "claim": Claim,
    "table": Table,
    "guess": Guess,
    "plot": Plot,
}


class Translator:
    def __init__(self, session: Session) -> None:
        self.session = session

    def answer(self, native: _native.Answer) -> Answer:
        members = native.content(self)
        kind = members.pop("kind")
        members["place"] = Place(*members["place"])
        if kind == "position":
            members["position"] = as_position(self.session, members["position"])
            members["moves"] = [
                Move(label, as_position(self.session, to), *rest) for label, to, *rest in members["moves"]
            ]
        elif kind == "guess":
            members["conjectures"] = [Conjecture(*own) for own in members["conjectures"]]
        return _ANSWERS[kind](_native=native, _translator=self, **members)

    def wrapped(self, kind: str, handle: Handle) -> Object:
        return _OBJECTS[kind](self.session, handle)

    def fraction(self, numerator: int, denominator: int) -> Fraction:
        return Fraction(numerator, denominator)

    def range(self, first: int, last: int | None) -> Iterable[int]:
        return itertools.count(first) if last is None else builtins.range(first, last + 1)

    def draw(self) -> object:
        return DRAW

    def graph(self, vertices: list[int], edges: list[tuple[int, int]]) -> object:
        try:
            import networkx
        except ImportError:
            return Graph(tuple(vertices), tuple(edges))
        graph: networkx.Graph[int] = networkx.Graph()
        graph.add_nodes_from(vertices)
        graph.add_edges_from(edges)
        return graph

    def simplified(self, value: Any) -> object:
        """The same value, in types that the compiled module knows."""
        # Whoever has a value of one of these libraries has imported it.
        numpy, networkx = sys.modules.get("numpy"), sys.modules.get("networkx")
        if isinstance(value, Object):
            return value._bound()
        if value is DRAW:
            return Handle.draw()
        if isinstance(value, Graph):
            return Handle.graph(value.vertices, value.edges)
        if isinstance(value, tuple):
            return list(value)
        if isinstance(value, builtins.range):
            return Handle.range(value.start, value.stop - 1) if value.step == 1 else list(value)
        if isinstance(value, numbers.Integral):
            return operator.index(value)
        if isinstance(value, numbers.Rational):
            # In SageMath these are methods.
            top, bottom = (part() if callable(part) else part for part in (value.numerator, value.denominator))
            return Handle.fraction(operator.index(top), operator.index(bottom))
        if isinstance(value, numbers.Real):
            raise TypeError(f"Lasker is exact, and {value!r} is a float: pass an int or a Fraction")
        if numpy and isinstance(value, numpy.ndarray | numpy.bool_):
            return value.tolist()
        if networkx and isinstance(value, networkx.Graph):
            return _from_networkx(value)
        raise TypeError(f"Lasker has no value for a {type(value).__name__}")


def _from_networkx(graph: Any) -> Handle:
    if graph.is_directed():
        raise TypeError("Lasker's graphs have no direction: pass set(graph.edges) for the arcs")
    if any(graph.number_of_edges(u, v) > 1 for u, v in graph.edges()):
        raise TypeError("Lasker's graphs have no parallel edges")
    for node in graph:
        if not isinstance(node, numbers.Integral):
            raise TypeError(f"the vertex {node!r} is no integer: use networkx.convert_node_labels_to_integers")
    return Handle.graph(list(graph), list(graph.edges()))
