//! Games whose fields are a few whole numbers.

use super::Sketch;
use crate::random::Dice;

pub fn sketch(dice: &mut Dice) -> Sketch {
    dice.pick(&[one_heap, one_heap, breaking, two_heaps, two_heaps, three_heaps, with_memory, wide])(dice)
}

/// Some of the moves, each perhaps with one of the guards.
fn moves(dice: &mut Dice, moves: &[&str], guards: &[&str]) -> Vec<String> {
    dice.several(1..=4, |dice| match (dice.fill_one(moves), dice.one_in(4)) {
        (rule, true) => format!("{rule} if {}", dice.fill_one(guards)),
        (rule, false) => rule,
    })
}

fn one_heap(dice: &mut Dice) -> Sketch {
    let rules = [
        "n -= <1-6>",
        "n = n - k for k in {<1-3>, <2-9>, <4-12>}",
        "n -= k for k in <1-3>..<< <2-6>;n;n // 2;isqrt(n);min(n, 4)>>",
        "n -= <<k * k;2^k;k * (k + 1) / 2;fibonacci(k);floor(k * phi)>> for k in 1..n",
        "n -= k^2 for k in 1.. while k^2 <= n",
        "n -= k for k in 1..n if <<is_prime(k);gcd(n, k) == 1;n mod k == 0;k not in {1, 3};popcount(k) == 2>>",
        "n -= d for d in <<divisors(n);factors(n + 1)>>",
        "n = <<n // d;ceil(n / d) - 1;n mod d - 1;(n - 7) // d;bit_and(n - 1, d);(-n) mod d - 1>> for d in 2..<2-6> if n > 3",
        "n = m for k in 1..7 where m = n xor k if m < n",
        "n -= <<totient(n);valuation(n, 2) + 1;max(digits(n, 3));abs(n - 9) + 1>> if n > 0",
    ];
    let guards = ["n mod <2-4> != <0-1>", "n > <1-9>", "not is_square(n)", "(n < 5 or n mod 3 == 1)"];
    Sketch {
        lines: vec![dice.fill("heap n<<;;;\n  terminal if n == <1-5> >>")],
        moves: moves(dice, &rules, &guards),
        returns: vec![
            "n += <1-3> if n mod 3 == <0-2> and n < 9",
            "n = n if n == <1-6>",
            "n = <2-7> if n == <1-4>",
        ],
        weight: "n",
        position: "g(<0-40>)".into(),
        small_position: "g(<0-7>)".into(),
        family: Some(("g(n)".into(), "for n in <0-3>..<20-40>".into())),
        ..Sketch::default()
    }
}

fn breaking(dice: &mut Dice) -> Sketch {
    let rules = [
        "n -= <1-3>",
        "to 0 if n == <1-3>",
        "to g(a) + g(n - k - a) for k in {<1-2>, <1-3>}, a in <0-1>..<<n;n - k - 1;(n - k) // 2>>",
        "to g(a) + g(n - a) for a in 1..<n<<; if 2 * a != n>>",
        "to sum(g(a) for a in p) for p in partitions(n - <0-1>, <2-3>)",
        "to g(n // 2) + g(n // 2) if n > 1",
    ];
    Sketch {
        lines: vec!["heap n".into()],
        moves: moves(dice, &rules, &["n mod 2 == <0-1>", "n > <1-4>"]),
        returns: vec!["n = n if n == <1-4>"],
        weight: "n",
        position: "g(<0-8>)".into(),
        small_position: "g(<0-4>)".into(),
        family: Some(("g(n)".into(), "for n in 0..8".into())),
        ..Sketch::default()
    }
}

fn two_heaps(dice: &mut Dice) -> Sketch {
    let rules = [
        "<<x;y>> -= k for k in 1..<<x;y;x + y;3>>",
        "x -= k for k in 1..x",
        "y -= k for k in 1..y",
        "x -= <1-2> * k, y -= <1-3> * k for k in 1..<<x;min(x, y)>>",
        "x -= a, y -= b for (a, b) in {(<1-3>, <0-3>), (<0-2>, <1-4>)}",
        "x -= a, y -= b for a in 0..x, b in 0..y if a + b > 0 and abs(a - b) < <1-2>",
        "x -= <2-3>, y += 1",
        "x = y, y = x - 1",
        "y -= k * x for k in 1..y if x > 0",
        "x -= 1, x -= <0-2>",
    ];
    let guards = ["x <<!=;==;<=>> y", "(x + y) mod <2-3> == 0", "x * y != <0-6>", "x xor y != 1"];
    Sketch {
        lines: vec![dice.fill("<<;;unordered >>heaps x, y<<;;;\n  terminal if x + y <= <1-3> >>")],
        moves: moves(dice, &rules, &guards),
        returns: vec!["x = y, y = x", "x += 1, y -= 1", "x += 1 if x < 2 and y == <0-2>"],
        weight: "(x + 2 * y)",
        position: "g(<0-9>, <0-9>)".into(),
        small_position: "g(<0-3>, <0-3>)".into(),
        family: Some(("g(x, y)".into(), "for x in 0..<3-7>, y in <<0;x>>..7".into())),
        ..Sketch::default()
    }
}

fn three_heaps(dice: &mut Dice) -> Sketch {
    let rules = [
        "<<x;y;z>> -= k for k in 1..5",
        "x -= <0-1> * k, y -= k, z -= <0-1> * k for k in 1..y",
        "x -= <0-1>, y -= <0-2>, z -= <1-2>",
        "x -= a, z -= b for a in 1..x, b in 0..z",
        "z = k, y = min(y, k) for k in 0..<z",
    ];
    Sketch {
        lines: vec![dice.fill("<<heaps x, y, z;unordered heaps x, y, z;heap x\n  unordered heaps y, z>>")],
        moves: moves(dice, &rules, &["x != z", "max(x, y, z) > 1"]),
        returns: vec!["x = y, y = z, z = x"],
        weight: "(x + y * z)",
        position: "g(<0-4>, <0-4>, <0-4>)".into(),
        small_position: "g(<0-2>, <0-1>, <0-2>)".into(),
        family: Some(("g(x, y, z)".into(), "for x in 0..3, y in 0..3, z in 0..3".into())),
        ..Sketch::default()
    }
}

/// An integer that may be negative, and a truth value.
fn with_memory(dice: &mut Dice) -> Sketch {
    let rules = [
        "n -= k, last = k for k in 1..<<2 * abs(last);abs(last) + 1;3>>",
        "n -= k, last = -k for k in 1..<2-4> if k != -last",
        "n -= 1, last = (last - 3) <<//;mod>> <<2;(-2);3>>",
        "passed = true if not passed and n > <0-1>",
        "n -= (if passed then 2 else 1), passed = last < 0",
    ];
    Sketch {
        lines: vec!["heap n\n  state last: int\n  state passed = false".into()],
        moves: moves(dice, &rules, &["last != <0-2>", "(passed implies n > 2)"]),
        returns: vec!["last = -last", "passed = not passed if n == <1-4>"],
        weight: "(n + abs(last))",
        position: "g(<0-12>, <0-4> - 2)".into(),
        small_position: "g(<0-4>, <0-2> - 1)".into(),
        family: Some(("g(n, last)".into(), "for n in 0..9, last in -2..2".into())),
        ..Sketch::default()
    }
}

/// Arithmetic on both sides of 64 bits.
fn wide(dice: &mut Dice) -> Sketch {
    let rules = [
        "n = n // d for d in {2^<20-33>, 3^<12-20>} if n > 0",
        "n = (n * n) // (n * 2^<15-31> + 1) if n > 0",
        "n = (n + 2^62 + 2^62) mod <2-9> if n > 9",
        "n = abs(-n - 1) mod <2-9> if n > 9",
        "n = (n^<2-5> xor n) mod <2-9> if n > 9",
        "n -= k for k in 1..3 if n <= 9 and (k * 2^62) mod <3-7> != 1",
        "n = k mod 7 for k in n - 1..n + 2 if n > 9",
        "n = (-n - 1) // (-1) mod 5 if n > 9",
    ];
    Sketch {
        lines: vec!["heap n".into()],
        moves: moves(dice, &rules, &["n * n * n mod 5 != <0-4>", "-n - 2 < 0"]),
        returns: vec!["n = 2^63 - <0-1> if n == <1-3>"],
        weight: "n",
        position: "g(2^<<31;32;62;63;63;64>> + <0-4> - 2)".into(),
        small_position: "g(<< <0-9>;2^63 - 1>>)".into(),
        family: Some(("g(n)".into(), "for n in 2^63 - 4..2^63 <<- 1;+ 2>>".into())),
        ..Sketch::default()
    }
}
