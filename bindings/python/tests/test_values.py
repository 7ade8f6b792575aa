import copy
import math
import subprocess
import sys
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import lasker

PLAIN = [
    *(True, 0, -1, 2**63 - 1, 2**63, -(2**63) - 1, 255 * 256**9, -(256**9), 7**9000, Fraction(-3, 2**70)),
    *("", "x", 'a"); 1 // 0 # \n𝔾', [], [1, [True, "y"]], set(), {(1, 2), frozenset({3})}, lasker.DRAW),
]


@pytest.mark.parametrize("value", PLAIN, ids=range(len(PLAIN)))
def test_plain_data_comes_back_as_it_went(s, value):
    back = s.eval("x", x=value)
    assert back == value and type(back) is type(value)


def test_numbers_mean_the_same_on_both_sides(s):
    assert s.eval("[a == -2^200, b == 1/3, c, d]", a=-(2**200), b=Fraction(1, 3), c=Fraction(4, 2), d=np.int8(5)) == [
        True,
        True,
        2,
        5,
    ]
    assert s.eval("[r, s, t, u]", r=range(3), s=range(5, 0, -2), t=np.eye(2, dtype=int), u=[range(2), range(0)]) == [
        [0, 1, 2],
        [5, 3, 1],
        [[1, 0], [0, 1]],
        [[0, 1], []],
    ]
    phi = s.eval("phi")
    assert phi * phi == phi + 1 and 1 < phi < Fraction(13, 8) and math.floor(10**20 * phi) == 161803398874989484820
    assert float(phi) == pytest.approx((1 + 5**0.5) / 2)


def test_arguments_may_have_any_name(s):
    assert s.eval("expression + self + text", expression=1, self=2, text=3) == 6


def test_what_cannot_cross_is_refused(s):
    loop = []
    loop.append(loop)
    for value in [0.5, np.array([0.5]), None, {}, nx.DiGraph(), nx.grid_2d_graph(2, 2), nx.MultiGraph([(0, 1)] * 2)]:
        with pytest.raises(TypeError):
            s.eval("x", x=value)
    with pytest.raises(ValueError, match="holds itself"):
        s.eval("x", x=loop)
    with pytest.raises(ValueError, match="True and 1"):
        s.eval("{true, 1}")
    with pytest.raises(lasker.LimitError, match="integer size"):
        s.eval("x", x=2 ** (2**21))
    with pytest.raises(ValueError):
        s.game("nim(1); 1")


def test_graphs_cross_both_ways(s):
    assert nx.is_isomorphic(s.eval("petersen(5, 2)"), nx.petersen_graph())
    graph = nx.Graph([(-3, 5), (5, 5)])
    graph.add_node(9)
    assert nx.utils.graphs_equal(s.eval("g", g=graph), graph)
    # Node Kayles on a path is Dawson's Chess.
    assert [s.game("node_kayles")(nx.path_graph(n)).grundy for n in range(1, 9)] == [1, 1, 2, 0, 3, 1, 1, 0]


def test_no_other_library_is_needed():
    script = """
import sys
sys.modules.update(numpy=None, pandas=None, networkx=None, IPython=None)
import lasker
s = lasker.Session()
assert s.eval("path(2)") == lasker.Graph((0, 1), ((0, 1),)) and s.eval("g == path(2)", g=s.eval("path(2)"))
assert s.table("n > 0, outcome(nim(n)) for n in 0..1").rows == [(0, False, "P"), (1, True, "N")]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_game_values_add_and_compare(s):
    up, star = s.value("^"), s.value("*")
    assert 0 < up < Fraction(1, 1024) and up + up + star > 0 and 2 * up == up + up
    assert not (star <= 0 or star >= 0 or star == 0) and star.is_confused_with(up)
    assert star + star == 0 and up - up == 0 and -up == s.value("v") and 1 - up < 1
    assert {up, s.value("{0|*}")} == {up} and up != "^"
    hot = s.game("domineering")(s.eval("grid(2, 3)")).value
    assert (hot, hot.mean, hot.temperature) == (s.value("{2|-1/2}"), Fraction(3, 4), Fraction(5, 4))
    assert hot._repr_latex_() == r"$\{2\mid {-}\frac{1}{2}\}$"


def test_positions_have_fields_options_and_sums(s):
    wythoff, nim = s.game("wythoff"), s.game("nim")
    G = wythoff(25, y=35)
    assert (G.outcome, G.fields, G.winning_moves()[0].to.x) == ("N", {"x": 25, "y": 35}, 16)
    assert wythoff(1, 1).options() == {wythoff(0, 1), wythoff(1, 0), wythoff(0, 0)}
    assert G + nim(2) == nim(2) + G and len({G + nim(2), nim(2) + G}) == 1 and (G + nim(2)).parts == [G, nim(2)]
    assert (G - G).outcome == sum([G, G]).outcome == (2 * G).outcome == "P" and copy.deepcopy(G) == G
    assert [part.outcome for part in s.eval("misere(nim(1) + nim(2))").parts] == ["P", "N"]
    assert s.eval("with_pass(nim(2) + nim(1))") in s.eval("{with_pass(nim(1) + nim(2))}")
    assert nim(1).winning_moves(1) == nim(1).moves(1)
    with pytest.raises(AttributeError, match="its fields are"):
        _ = G.z


def test_winning_moves_are_all_there(s):
    assert len(s.game("nim")([1] * 31).winning_moves()) == 31
    assert s.game("nim")([1] * 31).solve().has_more_moves
    G = s.game("domineering")(s.eval("grid(2, 2)"))
    assert [move.player for move in G.winning_moves()] == [1, 1, 2, 2] and len(G.winning_moves(2)) == 2


def test_every_move_leads_to_a_position(s):
    s.run("game g { heap n; require n > 0; move n -= 1; move to 0; move to nimber(2) if n == 1 }")
    moves = s.game("g")(1).moves()
    assert [(str(move.to), move.to.outcome, move.to.solve().outcome) for move in moves] == [
        ("g(0)", "N", "N"),
        ("0", "P", "P"),
        ("*2", "N", "N"),
    ]
    assert [move.to.parts for move in s.game("g")(1).winning_moves()] == [[]]


def test_definitions_change_no_method_and_no_kept_position(s):
    s.run("game g { heap n; move n -= 1 }")
    G = s.game("g")(3)
    s.run('let outcome(G) = "P"; let G = 0; let value = 1')
    assert G.outcome == "N" and G.value == s.value("*")
    s.run("game g { heap n; move n -= 2 }")
    with pytest.raises(lasker.MistakeError, match="another definition of `g`"):
        _ = G.outcome


def test_bare_data_that_is_not_proved_comes_with_a_warning(s):
    s.run("game g { state t: text; move t = t[0..<i] ++ t[i + 1..] for i in indices(t); assume same g(reverse(t)) }")
    with pytest.warns(lasker.UnprovedWarning, match="assume same") as caught:
        assert s.game("g")("cba").grundy == 1
    assert caught[0].filename == __file__
    period = s.eval("period(n // 3 for n in 0..100)")
    with pytest.warns(lasker.UnprovedWarning, match="only observed"):
        assert period.length == 3


def test_records_and_functions(s):
    period = s.eval("period(kayles)")
    assert period.fields == {"start": 71, "length": 12, "saltus": 0, "proved": True}
    assert s.eval("p.length", p=period) == 12 and s.eval("factorial")(5) == 120
