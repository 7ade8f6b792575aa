"""Lasker: a small language for the rules of combinatorial games, with an exact solver.

>>> import lasker
>>> G = lasker.Session().game("wythoff")(25, 35)
>>> G.outcome, G.winning_moves()[0].to
('N', wythoff(16, 26))
"""

from typing import Any

from .answers import Answer, Answers, Claim, Conjecture, Guess, Plot, Result, Solution
from .errors import (
    Error,
    InternalError,
    Interrupted,
    LimitError,
    MemoryLimitError,
    MistakeError,
    Place,
    TimeLimitError,
    UnprovedWarning,
)
from .positions import Move, Position, Ruleset
from .session import Session
from .table import Table
from .values import DRAW, Function, GameValue, Graph, Grid, Irrational, Object, Record

__all__ = [
    "DRAW",
    "Answer",
    "Answers",
    "Claim",
    "Conjecture",
    "Error",
    "Function",
    "GameValue",
    "Graph",
    "Grid",
    "Guess",
    "InternalError",
    "Interrupted",
    "Irrational",
    "LimitError",
    "MemoryLimitError",
    "MistakeError",
    "Move",
    "Object",
    "Place",
    "Plot",
    "Position",
    "Record",
    "Result",
    "Ruleset",
    "Session",
    "Solution",
    "Table",
    "TimeLimitError",
    "UnprovedWarning",
    "load_ipython_extension",
]


def load_ipython_extension(shell: Any) -> None:
    """Add `%lasker` and `%%lasker`. IPython calls this for `%load_ext lasker`."""
    from .notebook import register

    register(shell)
