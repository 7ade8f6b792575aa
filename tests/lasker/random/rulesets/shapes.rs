//! Each shape that has an engine, in many spellings, and near misses that look like it and are not.

use crate::random::Dice;
use crate::random::agreement::{Case, compare, compare_covering};
use std::ops::RangeInclusive;

const OFFSETS: &str = "fixed offsets";
const RAYS: &str = "rays";
const TAKE_AND_BREAK: &str = "take-and-break";
const PERIOD: &str = "a proved period";

pub const FINITE: &[&str] = &[
    "n -= k for k in {<1-4>, <2-9>, <5-30>}",
    "n -= <1-7> <<;if n > 0;if n >= <1-20>;if n != <1-9>;if not n < <2-12>;if n > <2-5> or n == 1>>",
    "n -= k for k in <1-3>..min(n, <3-20>)",
    "n -= k for k in 1..n if k <= <2-17> <<;and k != <1-5>;and k mod 2 == 1;and n - k >= <1-4>>>",
    "n -= k for k in 1.. while k < <2-19>",
    "n = j for j in max(0, n - <1-16>)..<n",
    "n = j for j in 0..<n if n - j in {<1-3>, <2-6>, <4-9>, <5-11>, <7-15>}",
    "n = max(n - k, 0) for k in {<1-4>, <3-9>} if n > 0",
    "to g(n - k) for k in [<1-3>, <2-8>] <<;if k <= n>>",
    "n -= 2 * k + <0-1> for k in 1.. <13-18> <<;if is_prime(k)>>",
    "n -= k for k in {j^2 for j in 1.. <2-15>} <<;while k <= n;if k < n>>",
    "n = 0 if n == <1-12>",
];

const ENDLESS: &[&str] = &[
    "n -= k^2 for k in 1..isqrt(n<<; + 1; + 3>>)",
    "n -= k * k for k in <1-2>.. while <<n >= k * k;n > k * k>>",
    "n -= k for k in 1..n if <<is_prime;is_square>>(k<<; + 1>>)",
    "n = j for j in <0-3>..<n if is_square(n - j)",
    "n -= k for k in 1..n if k mod <2-5> == <0-1>",
    "n -= k for k in 1..n <<// 2;/ 3;- 2>>",
    "n -= <2-4> * k for k in <1-3>..n",
    "n -= s for k in 2.. where s = fibonacci(k) while s <= n - <0-2>",
    "n -= 2^k for k in 0..n while 2^k <= n",
    "n -= k * (k + 1) / 2 for k in 1..n <<;if k <= 40>>",
    "n -= <<2^k;3^k - 1;fibonacci(k);factorial(k)>> for k in 1..n",
    "n = j for j in 0..n, k in 1..n if j + k == n and is_square(k)",
];

pub const ALL_BUT: &[&str] = &[
    "n -= k for k in <1-4>..n",
    "n -= k for k in 1..n if k != <1-6> and k != <2-9>",
    "n = j for j in 0..<n if n - j not in {<1-3>, <2-5>, <3-7>, <4-9>, <8-12>}",
    "n -= k for k in 0.. while k <= n if k > <0-2>",
];

pub const SPLITS: &[&str] = &[
    "to g(a) + g(n - k - a) for k in <1-2>..<2-4>, a in <<0..n - k;1..<n - k;0..(n - k) // 2;1..(n - k) / 2>>",
    "to g(a) + g(n - a) for a in <<1..<n;1..n // 2;2..n - 2;1..n - 2>> <<;if a != n - a;if 2 * a < n;if n > <2-9>>>",
    "to g(n - a) + g(a - 1) for a in <<1..n;2..<n>>",
    "to sum(g(a) for a in p) for k in {<1-3>, <2-5>}, p in partitions(n - k, 2)",
    "to g(a) + g(b) for a in 1.. while a < n where b = n - 1 - a if b >= a",
    "to g(a) + g(b) for <<k in 1..2, a in 0..n, b in 0..n;a in 0..n, k in {1, 3}, b in 1..<n>> if a + b + k == n <<;and a <= b;and a != b and a > 0>>",
    "to g(max(i - <1-3>, 0)) + g(max(<<0, n - i - <0-2>;n - i - 1, 0>>)) for i in 1..n",
    "to sum(g(row) for row in [a, n - k - a] if row > 0) for k in 1..<1-3>, a in 0..n - k",
    "to g(i - min(i, 2)) + g(n - min(n, i + <1-3>)) for i in <0-2>..n if n > 0",
];

pub const ONE_HEAP_MISSES: &[&str] = &[
    "n -= <1-4> if n mod <2-3> == 0",
    "n -= k for k in {<1-3>, <2-6>} if n < <10-60> or n > 3000",
    "n -= k for k in 1..n if <<n mod k == 0;gcd(n, k) == 1;k * k >= n;k != n // 2;k * 2 != n;k > n - 3>>",
    "n -= k for k in n // 3 + 1..n",
    "n -= k for k in 1.. while n mod (k + 1) != 0 and k < 9",
    "n -= k for k in 1..20 if k > 2 while <<k != n % 7 + 3;k < n % 7 + 3>>",
    "n -= k for k in 1..n if k < n // 2 while k != 5",
    "n = <<n // 2;n mod 5;isqrt(n);floor(n / phi);ceil(n / 3)>> if n > 4",
    "n = <0-2> if n > <3-50>",
    "n -= k for k in 1..n if <<k != n;k + 1 != n;n != 1>>",
    "n -= k + 1 for k in 0..n if k + 1 not in {1, 2, 5, 7, 9}",
    "n = n - 2 * k + 1 for k in 1..n",
    "n -= <<2^(k mod 7);fibonacci(abs(9 - k) + 1);(k * k + 1) / 2;(n + 2 * k) / 2>> for k in 1..n",
    "n = 2 * j for j in 0..<n // 2",
    "n -= 1 + 7 // (n - <20-70>)^2",
];

const SPLIT_MISSES: &[&str] = &[
    "to g(a) + g(n - a) for a in 1..<n <<// 2;// 3>>",
    "to g(a) + g(n - 1 - a) for a in 0..<n if <<a mod 2 == 0;a != 2;a < 5;a != n - a;abs(n - 1 - 2 * a) > 1;a != n - 2 - a>>",
    "to g(a) + g(n - 1 - a) for a in <2-4>..<n",
    "to g(a) + g(n - 2 * a) for a in 1..n // 2",
    "to g(2 * a) + g(n - 2 * a) for a in 1..<n / 2",
    "to g(a) + g(a) for a in 0..<n // 2",
    "to g(<0-2>) + g(n - 3)",
    "to sum(g(a) for a in p) for p in partitions(n - <0-2>, 3) if n < 40",
    "to g(max(i - 2, <0-2>)) + g(max(n - i - 1, 0)) for i in 1..n if n > 3 <<;and i != 2;and i mod 3 != 1;and i < n>>",
    "to g(min(i, <0-5>)) + g(n - i - 1) for i in 0..<n",
    "to g(<0-2>) + g(n - <1-4>) if n > <2-9>",
    "to g(a) + g(b) for a in 1..<n, b in 1..<<n;9;a>> if <<a + 2 * b;a + b + 1;a * a + b;b - a + 30>> == n and b < n",
    "to 0 if n mod <2-5> == 1",
    "to sum(g(p) for p in [a, n - 1 - a] if p <<> 2;!= 3;mod 2 == 1>>) for a in 0..<n",
];

pub fn game(fields: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: Vec<String> = lines.into_iter().collect();
    format!("game g {{\n  {fields}\n  {}\n}}", lines.join("\n  "))
}

pub fn moves(dice: &mut Dice, count: RangeInclusive<usize>, templates: &[&str]) -> Vec<String> {
    dice.several(count, |dice| format!("move {}", dice.fill_one(templates)))
}

fn case(rules: String, queries: &[&str], methods: &[&'static str], dice: &mut Dice) -> Case {
    Case {
        repairs: repairs(&rules),
        rules,
        queries: queries.iter().map(|query| dice.fill(query)).collect(),
        methods: methods.into(),
        ..Case::default()
    }
}

/// Some near misses divide by zero, or leave half a token.
fn repairs(rules: &str) -> Vec<String> {
    let mended = |(divisor, halving): (&str, &str)| {
        let rules = rules.replace("7 // (n", &format!("7 // max({divisor}, (n")).replace(")^2", ")^2)");
        rules.replace("k + 1) / 2", &format!("k + 1{halving}")).replace("* k) / 2", &format!("* k{halving}"))
    };
    [("1", ") // 2"), ("1/2", " + 1) // 2")]
        .map(mended)
        .into_iter()
        .filter(|mended| mended != rules)
        .collect()
}

const ONE_HEAP: &[&str] = &[
    "[grundy(g(n)) for n in 0..<90-200>]",
    "join(outcome(g(n)) for n in <0-9>..<70-200>)",
    "g(<20-200>)",
    "g(<20-90>) + g(<3-60>)",
];
const MISERE: &[&str] =
    &["join(outcome(misere(g(n))) for n in 0..150)", "[grundy(misere(g(n))) for n in 0..<40-150>]"];

#[test]
fn finitely_many_offsets() {
    compare(40, |dice| {
        let mut lines = moves(dice, 1..=3, FINITE);
        lines.push(dice.fill("<<;;;terminal if n == <1-9>;terminal if n <= <1-5>>>"));
        let far = ["grundy(g(<700-900>))", "misere(g(<700-900>))", "period(g)"];
        case(game("heaps n", lines), &[ONE_HEAP, MISERE, &far].concat(), &[OFFSETS], dice)
    });
}

#[test]
fn endless_offsets() {
    compare(25, |dice| {
        let lines =
            [moves(dice, 1..=2, ENDLESS), moves(dice, 0..=1, FINITE), moves(dice, 0..=1, ONE_HEAP_MISSES)]
                .concat();
        // A move that fails sends the game to the evaluator.
        let methods: &[_] = if lines
            .iter()
            .any(|line| line.contains("7 //") || line.contains("k) / 2") || line.contains("k * k + 1"))
        {
            &[]
        } else {
            &[OFFSETS]
        };
        case(game("heaps n", lines), &[ONE_HEAP, MISERE].concat(), methods, dice)
    });
}

#[test]
fn all_but_subtraction_has_a_saltus() {
    compare(8, |dice| {
        let rules = game("heaps n", moves(dice, 1..=2, ALL_BUT));
        case(rules, &[ONE_HEAP, MISERE, &["period(g)"]].concat(), &[OFFSETS, PERIOD], dice)
    });
}

#[test]
fn splits() {
    compare(25, |dice| {
        let lines = [moves(dice, 1..=2, SPLITS), moves(dice, 0..=2, &[FINITE, ENDLESS].concat())].concat();
        case(game("heaps n", lines), &[ONE_HEAP, &["misere(g(<4-12>))"]].concat(), &[TAKE_AND_BREAK], dice)
    });
}

#[test]
fn near_misses_on_one_heap() {
    compare(40, |dice| {
        let splits = dice.one_in(2);
        let lines = [
            moves(dice, 1..=2, if splits { SPLIT_MISSES } else { ONE_HEAP_MISSES }),
            moves(dice, 0..=1, FINITE),
        ]
        .concat();
        case(game("heaps n", lines), &[ONE_HEAP, if splits { &[] } else { MISERE }].concat(), &[], dice)
    });
}

#[test]
fn codes_that_repeat() {
    compare(10, |dice| {
        let code = dice.fill("<<0;4>>.<<;<0-7>;<0-7><0-7>>>[<1-7><<;<0-7>;<0-7><0-7>>>]");
        Case { queries: vec![format!("[grundy(octal[\"{code}\"](n)) for n in 0..50]")], ..Case::default() }
    });
}

const LINES: &[&str] = &[
    "x -= k for k in <<1..x;1..x + y;1..max(x, y);0..x if k != 0;1.. while k <= x>>",
    "y = j for j in <<0..<y;-3..y - 1;0..y if j < y;0.. while j < y>>",
    "x -= k, y -= k for k in 1..<<min(x, y);x;y if k <= x>>",
    "x -= k, y -= k for k in 1.. while k <= x and k <= y",
    "x -= a, y -= b for a in 1..x, b in 0..y if <<a == b;b == 2 * a;b == 0>>",
    "x -= a, y -= b for a in 0..x, b in 0..y if a + b > 0 and (a == 0 or b == 0 or <<a == b;b == 2 * a;a == b and a > 0>>)",
    "x -= 2 * k, y -= <1-3> * k for k in 1..<<x // 2;x / 2;y>>",
    "x -= k + 1, y -= 2 * k + 2 for k in 0..<x",
    "x = j, y = y - x + j for j in 0..<x",
    "to g(x - k, y - 3 * k) for k in 1..x",
];

const VECTORS: &[&str] = &[
    "x -= a, y -= b for (a, b) in {(<1-3>, <0-3>), (<0-2>, <1-4>)}",
    "y -= k for k in 1..min(y, <2-15>)",
    "x -= <1-3> if x > 0",
];

const LINE_MISSES: &[&str] = &[
    "x -= k for k in <<1..<x;2..x;1..y;1..x // 2;1..min(x, y);1..x if k != 3;1..x if y > 0;1..x if k != y;1..x if k != x;1..x while k != 4>>",
    "x -= k, y -= k + <<1;x % 2>> for k in 1..x",
    "x -= k, y -= k for k in 1..<<x - 1;min(x, y - 1);y // 2>>",
    "x -= 2 * k, y += k for k in 1..x",
    "x -= <<2^k;fibonacci(k)>>, y -= <<1;k;k mod 2>> for k in 1..x + 70 <<;if k != 2>>",
    "x -= a, y -= b for a in 0..x, b in 1..y if a == <0-2> or <<b == a + 1;a * a == b;a + b == x;a > b;not (a != b or x < 3)>> <<;or b == 3 and a > 1>>",
    "x -= a, y -= b for a in 1..x, b in <<0;1;a>>..y if <<abs(a - b) < <1-3>;2 * b <= a + <0-3>;3 * b > a and b != 2;min(a, b) < 2;b // 2 >= a - 3;a + b <= max(x, 4)>>",
    "x -= 1, y = <<0;y // 2;x>>",
    "y -= <1-2> if x >= <1-4>",
    "x -= a, y -= b for a in 1..min(x, 20), b in 0..min(y, 2)",
];

const TWO_HEAPS: &[&str] = &[
    "[grundy(g(x, y)) for x in 0..<8-20>, y in 0..<8-25>]",
    "[(x, y) for x in 0..<8-22>, y in 0..<8-22> if g(x, y) is P]",
    "join(outcome(misere(g(x, y))) for x in 0..12, y in 0..12)",
    "g(<3-22>, <3-22>)",
    "grundy(misere(g(<3-12>, <3-12>)))",
];

#[test]
fn rays_and_vectors() {
    compare(30, |dice| {
        let has_rays = !dice.one_in(4);
        let lines = [
            moves(dice, 1..=3, if has_rays { LINES } else { VECTORS }),
            moves(dice, 0..=1, VECTORS),
            moves(dice, 0..=1, &LINE_MISSES[..3]),
        ]
        .concat();
        // A heap that no move changes is left out, and a ray on the other is then a set of offsets.
        let text = lines.concat();
        let may_ignore_a_heap = !text.contains('x') || !text.contains('y') || text.contains("if b == 0");
        let method = if has_rays { (!may_ignore_a_heap).then_some(RAYS) } else { Some(OFFSETS) };
        case(game("heaps x, y", lines), TWO_HEAPS, method.as_slice(), dice)
    });
}

#[test]
fn rays_with_terminal_cells_or_inert_fields() {
    compare_covering(30, &[RAYS], |dice| {
        let fields =
            "<<heaps x, y;unordered heaps x, y;heaps x, y\nstate tag = <0-3>;heaps x, y\nstate tag = 0 - 1>>";
        let terminal = "<<;terminal if x + y <= <0-5>;terminal if x == <0-3> and y == <0-4>;terminal if max(x, y) < <1-4>;terminal if x + 2 * y == <2-7>>>";
        let lines =
            [moves(dice, 1..=3, LINES), moves(dice, 0..=1, VECTORS), vec![dice.fill(terminal)]].concat();
        case(game(&dice.fill(fields), lines), TWO_HEAPS, &[], dice)
    });
    compare_covering(10, &[OFFSETS], |dice| {
        let queries = [
            "[grundy(g(a, n, b)) for a in 0..2, n in 0..40, b in 0..2]",
            "[n for n in 0..90 if g(1, n, 2) is P]",
        ];
        case(
            game("heaps a, n, b", [dice.fill("move n -= k for k in {<1-4>, <2-9>} <<;if a > 0>>")]),
            &queries,
            &[],
            dice,
        )
    });
}

#[test]
fn near_misses_on_two_heaps() {
    compare(30, |dice| {
        let lines = [
            moves(dice, 0..=2, LINES),
            moves(dice, 1..=2, LINE_MISSES),
            vec![dice.fill("<<;;terminal if x == <1-5>;terminal if x + y < 3>>")],
        ]
        .concat();
        case(game(&dice.fill("<<;unordered >>heaps x, y"), lines), TWO_HEAPS, &[], dice)
    });
}

#[test]
fn unordered_rays() {
    compare(12, |dice| {
        let (vector, is_symmetric) = (dice.fill("<0-1>, <0-2>, <1-2>"), !dice.one_in(3));
        let vectors = format!(
            "{{v for v in tuples([0..2, 0..2, 0..2]) if sort(v) in [[0, 0, 1], sort([{vector}])]{}}}",
            if is_symmetric { "" } else { " and v != [0, 1, 0]" }
        );
        let rule = dice.fill(&format!(
            "move h -= [k * a for a in v] for v in {vectors}, k in 1..<<h[2];max(h);sum(h)>>"
        ));
        let queries = [
            "[grundy(g(x, y, z)) for x in 0..4, y in 0..6, z in 0..7]",
            "[(x, y, z) for x in 0..8, y in x..8, z in y..9 if g(x, y, z) is P]",
            "misere(g(<0-6>, <0-6>, <0-6>))",
        ];
        case(game("unordered heaps h[]", [rule]), &queries, if is_symmetric { &[RAYS] } else { &[] }, dice)
    });
}

#[test]
fn pieces_on_boards() {
    const PIECES: &[&str] = &[
        "[(0, 0), (0, 1)]",
        "[(0, 0), (1, 0)]",
        "[(0, 0), (0, 1), (1, 0)]",
        "[(0, 0), (1, 1)]",
        "[(0, 0), (0, 2)]",
        "[(0, 1), (1, 0), (1, 1)]",
    ];
    compare(25, |dice| {
        let (partizan, miss) =
            (dice.one_in(2), dice.fill("<<;;; and r + c != 1; and b[r - 1, c] != \".\"; and c < 2>>"));
        let lines = ["left ", "right "].map(|player| {
            let (piece, filled) = (dice.pick(PIECES), dice.fill("<<spot;spot;spot[0..0]>>"));
            let player = if partizan { player } else { "" };
            format!("{player}move b = put(b, {filled}, \"x\") for (r, c) in cells(b) where spot = [(r + i, c + j) for (i, j) in {piece}] if all(b[p] == \".\" for p in spot){miss}")
        });
        let board = dice.fill("grid(\"..<<.;#>>.|.<<.;x>>..|<<.;#>>..<<.;#>>\")");
        let queries =
            ["value(g(B))", "g(B)", "outcome(g(B) + nim(1))", "outcome(misere(g(B)))", "value(-g(B))"]
                .map(|query| query.replace('B', &board));
        case(
            game("state b: grid", lines),
            &queries.each_ref().map(String::as_str),
            if miss.is_empty() { &["bit boards"] } else { &[] },
            dice,
        )
    });
}
