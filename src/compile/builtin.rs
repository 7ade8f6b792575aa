//! The built-in functions: their names, arguments, results and help. `eval` and `solve` implement them.

use super::ir::Type;
use crate::value::Kind::{self, *};

/// One built-in function.
#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub action: Action,
    pub least: usize,
    pub most: usize,
    pub result: Type,
    pub usage: &'static str,
    pub help: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Builtin(Builtin),
    Reduce(Reducer),
    Query(Query),
}

/// Declares an enum of functions, and the table that describes them.
macro_rules! functions {
    ($(#[$doc:meta])* $group:ident, $action:ident, $table:ident:
     $($variant:ident $name:literal $least:literal $most:tt $result:expr, $usage:literal $help:literal;)*) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $group { $($variant),* }

        const $table: &[Entry] = &[$(Entry {
            name: $name, action: Action::$action($group::$variant), least: $least, most: $most,
            result: $result, usage: $usage, help: $help,
        }),*];

        impl $group {
            pub fn entry(self) -> &'static Entry {
                &$table[self as usize]
            }

            pub fn name(self) -> &'static str {
                self.entry().name
            }
        }
    };
}

const MANY: usize = usize::MAX;
const ANY: Type = Type::ANY;
const NUMBER: Type = Type::of(Number);
const BOOL: Type = Type::of(Bool);
const TEXT: Type = Type::of(Text);
const GRAPH: Type = Type::of(Graph);
const GRID: Type = Type::of(Grid);
const GAME: Type = Type::of(Game);

const fn list(element: Kind) -> Type {
    Type { kind: List, element }
}

const fn set(element: Kind) -> Type {
    Type { kind: Set, element }
}

functions! {
    /// Functions of values alone.
    Builtin, Builtin, BUILTINS:
    Abs "abs" 1 1 NUMBER, "x" "The absolute value.";
    Floor "floor" 1 1 NUMBER, "x" "The greatest integer that is at most x.";
    Ceil "ceil" 1 1 NUMBER, "x" "The least integer that is at least x.";
    Isqrt "isqrt" 1 1 NUMBER, "n" "The square root, rounded down.";
    Sqrt "sqrt" 1 1 NUMBER, "x" "The exact square root of a whole number or fraction.";
    Factorial "factorial" 1 1 NUMBER, "n" "The product of 1 to n.";
    Binomial "binomial" 2 2 NUMBER, "n, k" "The number of ways to choose k of n; 0 if k is not in 0..n.";
    Fibonacci "fibonacci" 1 1 NUMBER, "n" "The nth Fibonacci number; fibonacci(1) and fibonacci(2) are 1.";
    IsPrime "is_prime" 1 1 BOOL, "n" "Whether n is a prime.";
    IsSquare "is_square" 1 1 BOOL, "n" "Whether n is the square of an integer.";
    Divisors "divisors" 1 1 list(Number), "n" "The positive divisors, ascending.";
    Factors "factors" 1 1 list(Number), "n" "The prime factors with repeats, ascending.";
    Totient "totient" 1 1 NUMBER, "n" "How many of 1..n are coprime to n.";
    Valuation "valuation" 2 2 NUMBER, "n, p" "How many times p divides n.";
    Digits "digits" 1 2 list(Number), "n, base" "The digits as written, most significant first; 0 has the one digit 0. The base is 10 unless given.";
    Popcount "popcount" 1 1 NUMBER, "n" "The number of ones in binary.";
    BitAnd "bit_and" 2 2 NUMBER, "a, b" "The bits that both have.";
    BitOr "bit_or" 2 2 NUMBER, "a, b" "The bits that either has.";
    NimProduct "nim_product" 2 2 NUMBER, "a, b" "The product of two nimbers, as numbers.";
    Indices "indices" 1 1 list(Number), "xs" "The range 0..<len(xs).";
    Sort "sort" 1 1 list(Any), "xs" "The elements as an ascending list.";
    Reverse "reverse" 1 1 ANY, "xs" "A list or text backwards.";
    Remove "remove" 2 2 ANY, "xs, ys" "xs without one copy, the first, for each element of ys. A missing copy is an error.";
    Intersect "intersect" 2 2 set(Any), "xs, ys" "The set of the elements of both.";
    Subsets "subsets" 1 2 list(Set), "xs, sizes" "All subsets, or those of one size or of several; smaller ones first.";
    Partitions "partitions" 1 2 list(List), "n, parts" "The partitions of n, or those with that many parts. Parts descend.";
    Tuples "tuples" 1 1 list(List), "choices" "Every list with one element from each choice.";
    Repeat "repeat" 2 2 list(Any), "x, n" "A list of n copies of x.";
    Take "take" 2 2 list(Any), "n, xs" "The first n elements, or all if there are fewer. A generator in round brackets may be endless.";
    Product "product" 1 1 NUMBER, "xs" "The product of numbers; 1 for none.";
    Tally "tally" 1 1 list(List), "xs" "The pairs (element, how often), ascending.";
    SortBy "sort" 2 2 list(Any), "xs, key = f" "The elements in the order in which `sort` puts their f(x). Ties keep their order.";
    MinBy "min" 2 2 ANY, "xs, key = f" "The first element with the least f(x).";
    MaxBy "max" 2 2 ANY, "xs, key = f" "The first element with the greatest f(x).";
    MakeText "text" 1 1 TEXT, "x" "A value as text.";
    Decimal "decimal" 2 2 TEXT, "x, digits" "A number as text with that many decimals. Halves round away from 0.";
    Split "split" 1 2 list(Text), "text, separator" "The pieces between the separators, or else the words.";
    JoinWith "join" 2 2 TEXT, "xs, separator" "Values as one text, with the separator between them.";
    MakeGraph "graph" 1 2 GRAPH, "edges, vertices" "A graph from a text such as \"0-1 1-2\" or from pairs, with any further vertices.";
    Path "path" 1 1 GRAPH, "n" "The path on the vertices 0..<n.";
    Cycle "cycle" 1 1 GRAPH, "n" "The cycle on the vertices 0..<n.";
    Complete "complete" 1 1 GRAPH, "n" "The complete graph on the vertices 0..<n.";
    Lattice "lattice" 2 2 GRAPH, "rows, columns" "The grid graph, numbered row by row.";
    Star "star" 1 1 GRAPH, "leaves" "The star with centre 0 and that many leaves.";
    CompleteBipartite "complete_bipartite" 2 2 GRAPH, "a, b" "Every edge between the first a vertices and the next b.";
    Petersen "petersen" 2 2 GRAPH, "n, k" "The generalised Petersen graph; petersen(5, 2) is Petersen's.";
    Hypercube "hypercube" 1 1 GRAPH, "d" "The cube of dimension d.";
    Vertices "vertices" 1 1 set(Number), "g" "The set of vertices.";
    Edges "edges" 1 1 set(List), "g" "The set of edges, each a pair with its smaller end first.";
    Neighbours "neighbours" 2 2 set(Number), "g, v" "The vertices joined to v.";
    Components "components" 1 1 list(Graph), "g" "The connected components.";
    Reachable "reachable" 2 2 set(Number), "g, v" "The vertices of v's component.";
    DeleteEdges "delete_edges" 2 2 GRAPH, "g, edges" "The graph without those edges.";
    Wheel "wheel" 1 1 GRAPH, "spokes" "A cycle on 0..<spokes, and one more vertex joined to them all.";
    Trees "trees" 1 1 list(Graph), "n" "The trees on n vertices up to isomorphism, from the path to the star.";
    Graphs "graphs" 1 1 list(Graph), "n" "The graphs on n vertices without loops, up to isomorphism; fewer edges first.";
    Degree "degree" 2 2 NUMBER, "g, v" "The number of edges at v. A loop counts twice.";
    Complement "complement" 1 1 GRAPH, "g" "The graph that joins just the pairs that g does not. Loops stay.";
    DisjointUnion "disjoint_union" 2 2 GRAPH, "g, h" "Both graphs side by side, numbered from 0 with g first.";
    CartesianProduct "cartesian_product" 2 2 GRAPH, "g, h" "The Cartesian product, numbered row by row, with a row for each vertex of g.";
    IsIsomorphic "is_isomorphic" 2 2 BOOL, "g, h" "Whether they differ only in their labels.";
    Graph6 "graph6" 1 1 TEXT, "g" "The graph6 text, with the vertices numbered from 0 in ascending order.";
    FromGraph6 "from_graph6" 1 1 GRAPH, "text" "The graph of a graph6 or sparse6 text.";
    Digraph "digraph" 1 1 set(List), "text" "A directed graph, as the set of its arcs (from, to), from a text such as 0>1 1>2.";
    Successors "successors" 2 2 set(Any), "arcs, v" "Where the arcs from v lead.";
    MakeGrid "grid" 1 2 GRID, "rows, columns" "A board of dots, or the board that a text such as \"xo.|...\" draws.";
    Cells "cells" 1 1 list(List), "b" "Every (row, column), row by row.";
    Rows "rows" 1 1 NUMBER, "b" "The number of rows.";
    Columns "columns" 1 1 NUMBER, "b" "The number of columns.";
    Transpose "transpose" 1 1 GRID, "b" "The board with rows and columns swapped.";
    Put "put" 3 3 GRID, "b, cells, text" "The board with one character in all those cells, or one character for each.";
    Chain "chain" 2 3 set(List), "b, cell, diagonal = false" "The cells that like cells join to this one. `diagonal` may also be one step, such as (1, -1).";
    Regions "regions" 1 3 list(Grid), "b, diagonal = false, walls = \"#\"" "The connected areas between the walls, each cropped. # is always a wall.";
    Mirrors "mirrors" 1 1 list(Grid), "b" "The board flipped in neither, either or both directions.";
    Symmetries "symmetries" 1 1 list(Grid), "b" "The mirrors and their transposes.";
    ReadGraph "read_graph" 1 2 GRAPH, "file, format = \"auto\"" "The graph of a file. Where it could be two things, the format says which, such as \"edges\".";
    ReadGraphs "read_graphs" 1 2 list(Graph), "file, format = \"auto\"" "The graphs of a file of many, such as the output of nauty's geng.";
    ReadBfile "read_bfile" 1 1 list(List), "file" "The pairs (n, value) of an OEIS b-file.";
    ReadNumbers "read_numbers" 1 1 list(Number), "file" "The whole numbers of a file, between spaces, line ends, commas or semicolons.";
    OctalMoves "octal_moves" 2 2 list(List), "code, n" "The pairs (k, heaps) with k <= n: the code lets a move take k and leave that many heaps.";
    Misere "misere" 1 1 Type::of(Position), "G" "The position in misère play: the player who cannot move wins.";
    Normal "normal" 1 1 Type::of(Position), "G" "The position in normal play: the player who cannot move loses.";
    PartsOf "parts" 1 1 list(Any), "G" "The parts of a sum, as it is written.";
    Nimber "nimber" 1 1 GAME, "n" "The value *n.";
}

functions! {
    /// Functions that consume a collection one element at a time, so that nothing is stored.
    Reducer, Reduce, REDUCERS:
    Len "len" 1 1 NUMBER, "xs" "The number of elements.";
    Sum "sum" 1 1 ANY, "xs" "The sum of numbers, positions or values; 0 for none.";
    Count "count" 1 1 NUMBER, "truths" "How many are true.";
    All "all" 1 1 BOOL, "truths" "Whether none is false.";
    AnyOf "any" 1 1 BOOL, "truths" "Whether one is true.";
    First "first" 1 1 ANY, "xs" "The first element.";
    Min "min" 1 MANY ANY, "xs" "The least element, or the least of several arguments.";
    Max "max" 1 MANY ANY, "xs" "The greatest element, or the greatest of several arguments.";
    Gcd "gcd" 1 MANY NUMBER, "a, b" "The greatest common divisor of the arguments, or of a collection.";
    Lcm "lcm" 1 MANY NUMBER, "a, b" "The least common multiple of the arguments, or of a collection.";
    Mex "mex" 1 MANY NUMBER, "xs" "The least natural number that is not among them.";
    NimSum "nim_sum" 1 MANY NUMBER, "xs" "The xor of them all.";
    ToList "list" 1 1 list(Any), "xs" "The elements as a list.";
    ToSet "set" 1 1 set(Any), "xs" "The elements as a set.";
    Join "join" 1 1 ANY, "xs" "Texts or numbers joined into one text, or lists into one list.";
}

functions! {
    /// Functions that need the solver.
    Query, Query, QUERIES:
    Outcome "outcome" 1 1 TEXT, "G" "\"P\", \"N\", \"L\", \"R\" or \"D\": who wins.";
    ResultFor "result" 2 2 TEXT, "G, player" "\"win\", \"draw\" or \"loss\" for that player moving first.";
    Wins "wins" 2 2 BOOL, "G, player" "Whether that player wins moving first.";
    Options "options" 1 2 set(Any), "G, player" "The positions one move away. The player is needed where the players differ.";
    WinningMoves "winning_moves" 1 2 set(Any), "G, player" "The options that win. The player is needed where the players differ.";
    BestMoves "best_moves" 1 2 set(Any), "G, player" "The options that get the best score, or that win, or else that draw; all of them if all lose.";
    Moves "moves" 1 2 list(Record), "G, player" "Each move, with .option, .label, .points and .kind.";
    Followers "followers" 1 1 set(Any), "G" "The position and all that any moves can reach from it.";
    Line "line" 1 2 list(Any), "G, player" "The positions of best play from G to the end, or until a drawn one comes again.";
    Refutation "refutation" 2 3 list(Any), "G, f, player" "A shortest line that the player to move does not win, answering each position with f of it; [] if there is none.";
    Grundy "grundy" 1 1 NUMBER, "G" "The Sprague-Grundy value. In misère play a position with no move has value 1.";
    Remoteness "remoteness" 1 2 NUMBER, "G, player" "The length of the game when the winner hurries and the loser delays.";
    ValueOf "value" 1 2 GAME, "G" "The value of a position, of a text such as \"{2|-1/2}\", or of (lefts, rights).";
    Temperature "temperature" 1 1 NUMBER, "G" "The temperature of a value; -1 for an integer.";
    Mean "mean" 1 1 NUMBER, "G" "The mean of a value.";
    Stops "stops" 1 1 list(Number), "G" "The left and right stops of a value.";
    Birthday "birthday" 1 1 NUMBER, "G" "The height of a value's canonical form.";
    IsNumber "is_number" 1 1 BOOL, "G" "Whether a value is a number.";
    Confused "confused" 2 2 BOOL, "G, H" "Whether neither value is at least the other, so that whoever starts in G - H wins.";
    Reduced "reduced" 1 1 GAME, "G" "The reduced canonical form: the simplest value that differs only by an infinitesimal.";
    IsInteger "is_integer" 1 1 BOOL, "G" "Whether a value or a number is an integer.";
    IsNimber "is_nimber" 1 1 BOOL, "G" "Whether a value is 0, * or some *n.";
    IsInfinitesimal "is_infinitesimal" 1 1 BOOL, "G" "Whether both stops of a value are 0.";
    IsAllSmall "is_all_small" 1 1 BOOL, "G" "Whether in every follower of a canonical form both players can move, or neither.";
    Cool "cool" 2 2 GAME, "G, t" "A value with a tax of t on each move.";
    Freeze "freeze" 1 1 GAME, "G" "A value cooled by its temperature.";
    Heat "heat" 2 2 GAME, "G, T" "A value with a bonus of T on each move that is not in a number.";
    Overheat "overheat" 3 3 GAME, "G, S, T" "A value overheated from S to T: each integer n becomes n copies of S, and other moves earn T.";
    Thermograph "thermograph" 1 1 Type::of(Record), "G" "The corners of the walls, as (temperature, value): .left, .right, .temperature, .mast.";
    AtomicWeight "atomic_weight" 1 1 GAME, "G" "How many ups a value is worth, beside a remote star.";
    Companion "companion" 1 1 GAME, "G" "The image of a value under the symmetry of the order that swaps 0 and the star.";
    Norton "norton" 2 2 GAME, "G, U" "The Norton product: G copies of the unit U.";
    OrdinalSum "ordinal_sum" 2 2 GAME, "G, H" "G : H, where a move in the canonical form G removes H.";
    Incentives "incentives" 1 2 set(Game), "G, player" "The maximal gains of a move in a value, for that player or for both.";
    Onside "onside" 1 1 GAME, "G" "The stopper that a loopy game equals if Left wins endless play.";
    Offside "offside" 1 1 GAME, "G" "The stopper that a loopy game equals if Right wins endless play.";
    IsStopper "is_stopper" 1 1 BOOL, "G" "Whether no follower allows endless alternating play.";
    IsTame "is_tame" 1 1 BOOL, "G" "Whether in misère play it and all its followers play like positions of Nim.";
    IsRestive "is_restive" 1 1 BOOL, "G" "Whether it is wild, with only tame options and the Grundy value 0 or 1.";
    IsRestless "is_restless" 1 1 BOOL, "G" "Whether it is wild, with only tame options and a Grundy value above 1.";
    QuotientOf "quotient" 1 2 Type::of(Record), "RULESET, n" "The misère quotient of all heaps, of those up to n, or of a position: .order, .elements, .presentation, .p_portion, .images, .proved.";
    Genus "genus" 1 1 TEXT, "G" "The misère genus, such as \"2^20\".";
    Score "score" 1 2 NUMBER, "G, player" "The margin that the player to move can force.";
    Winners "winners" 1 2 set(Number), "G, starter" "The players who can each force a win against all the others together.";
    PeriodOf "period" 1 1 Type::of(Period), "E for n in a..b" "The period of a sequence, or of a one-heap ruleset's Grundy values: .start, .length, .saltus, .proved.";
    AutomatonOf "automaton" 1 1 Type::of(Record), "RULESET" "The verified automaton of the P-positions: .numeration, .states, .tracks, .accepting, .transitions. Give a position where the number of heaps is open.";
    CountSums "count_sums" 2 3 list(Any), "games, k, modulus" "How many ordered k-tuples of the games have each sum: by Grundy value, or for partizan games as pairs (value, count).";
}

pub fn all() -> impl Iterator<Item = &'static Entry> {
    [REDUCERS, BUILTINS, QUERIES].into_iter().flatten()
}

/// Where two functions share a name, the first. A call chooses the other by its arguments.
pub fn find(name: &str) -> Option<&'static Entry> {
    let name = match name {
        "misère" => "misere",
        "neighbors" => "neighbours",
        _ => name,
    };
    all().find(|entry| entry.name == name)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_reference_mentions_every_function() {
        let reference = include_str!("../../docs/language.md");
        for entry in super::all() {
            assert!(reference.contains(&format!("`{}(", entry.name)), "it lacks `{}`", entry.name);
        }
    }
}
