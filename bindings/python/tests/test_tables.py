from fractions import Fraction

import numpy as np
import pytest


def test_an_array_has_an_axis_for_each_variable(s):
    array = s.table("x xor y for x in 0..top, y in 0..6", top=4).to_numpy()
    assert array.dtype == np.int64 and np.array_equal(array, np.arange(5)[:, None] ^ np.arange(7))
    array[0, 0] = 1
    assert np.asarray(s.table("a, c for a in 1..2, b in [[7]], c in 1..3")).shape == (2, 1, 3, 2)
    assert s.table("1 for a in 1..0, b in 1..2").to_numpy().size == 0


@pytest.mark.parametrize(
    "cases", ["x in 0..3, y in x..3", "x in 0..1, y in x..x + 1", "x in 0..2, y in 0..2 if x != y"]
)
def test_cases_that_are_no_box_make_no_array(s, cases):
    with pytest.raises(ValueError, match="to_pandas"):
        s.table(f"1 for {cases}").to_numpy()


def test_nothing_is_rounded_or_turned_into_text(s):
    assert s.table("2^n for n in 62..64").to_numpy().tolist() == [2**62, 2**63, 2**64]
    assert s.table("[n, n] for n in 1..2").to_numpy().shape == (2,)
    cells = s.table("n, n > 1, outcome(nim(n)), 1 / n for n in 2..2").to_numpy()[0].tolist()
    assert cells == [2, True, "N", Fraction(1, 2)] and cells[1] is True


def test_a_frame_has_every_column(s):
    frame = s.table('n, outcome(nim(n)) as "who", n > 0, nim(n) for n in 0..2').to_pandas()
    assert list(frame.columns) == ["n", "n", "who", "n > 0", "nim(n)"]
    assert list(frame.who) == ["P", "N", "N"] and frame["n > 0"].dtype == bool and frame["nim(n)"][2].grundy == 2


def test_a_long_table_shows_briefly(s):
    table = s.table("n for n in 1..10^5")
    assert len(repr(table)) < 100 and "99,900 more rows" in table._repr_html_()
    assert table.format("csv").count("\n") == 10**5 + 1
