"""The one door to the language."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from . import _native
from ._translation import Translator
from .answers import Answer, Answers, Result
from .errors import from_failure
from .positions import Ruleset
from .table import Table
from .values import arguments_of

if TYPE_CHECKING:
    from ._native import _Mode


class Session:
    """A set of definitions, and all that has been found out about their games.

    Each setting matches the command's flag: `timeout` is in seconds for one statement, and `max_memory` in bytes
    for the whole process. Threads may share a session, and then take turns.
    """

    def __init__(
        self,
        *,
        plain: bool = False,
        exceptions: bool = False,
        threads: int | None = None,
        timeout: float | None = None,
        max_memory: int | None = None,
    ) -> None:
        for name, setting in [("threads", threads), ("timeout", timeout), ("max_memory", max_memory)]:
            if setting is not None and not 0 < setting < 2**46:
                raise ValueError(f"`{name}` must be above 0 and within reason, or None")
        duration = None if timeout is None else timedelta(seconds=float(timeout))
        self._native = _native.Session(plain, exceptions, threads, duration, max_memory and int(max_memory))
        self._turn = threading.RLock()

    def run(self, text: str, /, **bindings: object) -> Answers:
        """Run statements, and return an answer for each that asks something. A claim that fails is an answer.

        The questions may use the names of the keyword arguments. Definitions do not see them.
        """
        return self._answers(text, "run", bindings)

    def run_file(self, path: str | os.PathLike[str], /, **bindings: object) -> Answers:
        """Run a file, as `run` runs a text."""
        return self._answers(os.fspath(path), "file", bindings)

    def eval(self, expression: str, /, **bindings: object) -> Any:
        """The value of an expression, which may use the names of the keyword arguments.

        >>> Session().eval("[grundy(kayles(n)) for n in 0..top]", top=5)
        [0, 1, 2, 3, 1, 4]
        """
        return self._value(expression, "eval", bindings)

    def table(self, cases: str, /, **bindings: object) -> Table:
        """The answer to `table` followed by `cases`.

        >>> Session().table("grundy(kayles(n)) for n in 3..4").rows
        [(3, 3), (4, 1)]
        """
        statement = cases if cases.split(maxsplit=1)[:1] == ["table"] else f"table {cases.lstrip()}"
        table, *more = self.run(statement, **bindings)
        if more or not isinstance(table, Table):
            raise ValueError("`table` takes one statement: use `run` for several")
        return table

    def game(self, name: str, /, *parameters: object) -> Ruleset:
        """A bundled game or one of your own, with its parameters if it has any. Call it to get a position.

        >>> Session().game("subtraction", {1, 3, 4})(10).grundy
        1
        """
        if not name.isidentifier():
            raise ValueError(f"{name!r} is not the name of a game")
        names, bindings = arguments_of(parameters, {})
        ruleset = self._value(f"{name}[{names}]" if parameters else name, "eval", bindings)
        if not isinstance(ruleset, Ruleset):
            raise TypeError(f"`{name}` is no game")
        return ruleset

    def value(self, text: str, /) -> Any:
        """The game value that a text such as "{2|-1/2}" stands for. A number is an `int` or a `Fraction`."""
        return self._value("value(t)", "built_in", {"t": text})

    def interrupt(self) -> None:
        """Make the run that another thread is waiting for raise `Interrupted`. Between runs it does nothing."""
        self._native.interrupt()

    def _value(self, text: str, mode: _Mode, bindings: dict[str, object]) -> Any:
        (result,) = self._answers(text, mode, bindings)
        assert isinstance(result, Result)
        result._warn_if_unproved()
        return result.value

    def _answers(
        self, text: str, mode: _Mode, bindings: dict[str, object], show: Callable[[Answer], object] | None = None
    ) -> Answers:
        answers, translator = Answers(), Translator(self)

        def take(native: _native.Answer) -> None:
            answers.append(translator.answer(native))
            if show:
                show(answers[-1])

        with self._turn:
            failure = self._native.run(text, mode, bindings, translator, take)
        if failure:
            raise from_failure(failure, answers)
        return answers
