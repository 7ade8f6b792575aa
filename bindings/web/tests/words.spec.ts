// In WebAssembly an index has 32 bits, which no answer may depend on.

import { expect, test } from "./playground.ts";

const SLOPES = Array.from({ length: 14 }, (_, step) => `move x -= ${20_000 + step} * k, y -= k for k in 1..y`);

/** Each is a question and its answer, or words of its refusal. */
const CASES: [string, string | RegExp][] = [
  // Wythoff's pair for 15,000, in a box of more than 2^29 cells.
  ["outcome(wythoff(24270, 39270))", "P"],
  // No move can be made while more may be blocked.
  ["game b { heap n; move n -= k for k in 1..3; blocking 2^32 }; {outcome(b(n)) for n in 0..8}", '{"P"}'],
  // Left's far move is never possible, and without it the outcomes are P, L, N in turn.
  [
    "game p { heap n; left move n -= 1; right move n -= 2; left move n -= 2^32 + 2 }; join(outcome(p(n)) for n in 99999..100004)",
    "PLNPLN",
  ],
  ["(0..2^40)[2^33] == 2^33", "true"],
  ["[1, 2, 3][2^32]", /there is no index/],
  ["repeat(1, 2^32 + 2)", /limit/],
  ["len(partitions(2^32 + 3, 1))", /limit/],
  // Slopes so steep have more than 2^32 lines. No move of theirs keeps two heaps equal, so Nim's rule stands.
  [
    `game r { heaps x, y; move x -= k for k in 1..x; move y -= k for k in 1..y; ${SLOPES.join("; ")} }; r(23000, 23000) is P`,
    /^true$|limit/,
  ],
];

test("numbers near 2^32 give the right answer or none", async ({ site }) => {
  await site.run("");
  for (const [question, expected] of CASES) {
    await expect((await site.ask(question)).locator(".rich, .message"), question).toHaveText(expected);
  }
});
