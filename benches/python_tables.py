#!/usr/bin/env python3
"""Time a table of ten million cells on its way to NumPy and pandas, and print a Markdown table.

Beside it stands a sum over the same cases, which keeps no cell. Needs the Python package, built for
release, with NumPy and pandas. Each figure is the least wall time of three runs, each in a new session.
"""

import time
from collections.abc import Callable
from functools import partial

import lasker
import numpy

# The cell, its cases, and the function that adds it up.
WORKLOADS = [
    ("grundy(wythoff(x, y))", "for x in 0..3162, y in 0..3162", "sum"),
    ("wythoff(x, y) is P", "for x in 0..3162, y in 0..3162", "count"),
]


def timed(work: Callable[[lasker.Session], object]) -> float:
    times = []
    for _ in range(3):
        session, start = lasker.Session(), time.perf_counter()
        kept = work(session)
        times.append(time.perf_counter() - start)
        del kept
    return min(times)


def exported(cases: str, export: Callable[[lasker.Table], object], session: lasker.Session) -> object:
    return export(session.table(cases))


def added(total: str, session: lasker.Session) -> object:
    return session.eval(total)


def main() -> None:
    print(
        "| cell | sum s | table s | array s | frame s | array / table | frame / table |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    exports: list[Callable[[lasker.Table], object]] = [len, lasker.Table.to_numpy, lasker.Table.to_pandas]
    for cell, clauses, adder in WORKLOADS:
        cases = f"{cell} {clauses}"
        if numpy.sum(lasker.Session().table(cases).to_numpy()) != lasker.Session().eval(f"{adder}({cases})"):
            raise SystemExit(f"the array of {cell} has another sum")
        total = timed(partial(added, f"{adder}({cases})"))
        table, array, frame = (timed(partial(exported, cases, export)) for export in exports)
        figures = [f"{figure:.2f}" for figure in (total, table, array, frame, array / table, frame / table)]
        print(f"| `{cell}` | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
