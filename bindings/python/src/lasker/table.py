"""Tables, as Python's lists and as NumPy's and pandas's data."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .answers import Answer

if TYPE_CHECKING:
    import numpy.typing
    import pandas

_MOST_ROWS_TO_SHOW = 20_000


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Table(Answer):
    """The answer to `table`: a row for each case, with the variables and then the columns."""

    variables: list[str]
    columns: list[str]

    def __len__(self) -> int:
        return self._native.rows()

    def __repr__(self) -> str:
        if len(self) <= _MOST_ROWS_TO_SHOW:
            return str(self)
        return f"<table of {len(self):,} rows: {', '.join(self.variables + self.columns)}>"

    @property
    def rows(self) -> list[tuple[Any, ...]]:
        """Every row, in Python's own types."""
        self._warn_if_unproved()
        return list(zip(*map(self._list, range(len(self.variables + self.columns))), strict=True))

    def to_numpy(self) -> numpy.typing.NDArray[Any]:
        """An array with an axis for each variable, and a last one for the columns if there are several.

        Indices count each variable's values from its first. The type is `int64`, `bool` or `U1` if that holds every
        cell, and otherwise `object`, so nothing is rounded.
        """
        import numpy

        shape = self._native.shape()
        if shape is None:
            raise ValueError("the cases are not all combinations of the variables' values: use `to_pandas`")
        self._warn_if_unproved()
        arrays = [self._array(len(self.variables) + index) for index in range(len(self.columns))]
        if len(arrays) == 1:
            return arrays[0].reshape(shape)
        if len({array.dtype for array in arrays}) > 1:
            arrays = [array.astype(object) for array in arrays]
        return numpy.stack(arrays, axis=-1).reshape([*shape, len(arrays)])

    def to_pandas(self) -> pandas.DataFrame:
        """A frame with a row for each case. A column of single letters, such as outcomes, is categorical."""
        import pandas

        self._warn_if_unproved()
        names = self.variables + self.columns
        series: dict[int, Any] = {index: self._array(index) for index in range(len(names))}
        for index, array in series.items():
            if array.dtype.kind == "U":
                codes, letters = pandas.factorize(array.view("uint32"), sort=True)
                series[index] = pandas.Categorical.from_codes(codes, pandas.Index([chr(own) for own in letters]))
        frame = pandas.DataFrame(series, copy=False)
        frame.columns = pandas.Index(names)
        return frame

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> numpy.typing.NDArray[Any]:
        array = self.to_numpy()
        return array if dtype is None else array.astype(dtype)

    def _list(self, index: int) -> list[Any]:
        kind, cells = self._native.column(index, self._translator)
        if kind == "U1":
            return list(cells.decode(f"utf-32-{sys.byteorder[0]}e"))
        if kind == "object":
            return list(cells)
        return [bool(cell) for cell in cells] if kind == "bool" else memoryview(cells).cast("q").tolist()

    def _array(self, index: int) -> numpy.typing.NDArray[Any]:
        import numpy

        kind, cells = self._native.column(index, self._translator)
        return numpy.fromiter(cells, object, len(cells)) if kind == "object" else numpy.frombuffer(cells, kind)
