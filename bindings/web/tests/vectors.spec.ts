// The heap engines have kernels of their own in WebAssembly. These compare them with a brute force.

import { expect, test } from "./playground.ts";

/** The Grundy values up to a heap, from those that each heap's moves reach. */
function grundy(top: number, reach: (n: number, values: number[], mark: (value: number) => void) => void): number[] {
  const values: number[] = [];
  const seen = new Int32Array(2 * top + 2).fill(-1);
  for (let n = 0; n <= top; n++) {
    reach(n, values, (value) => (seen[value] = n));
    values.push(seen.findIndex((heap) => heap !== n));
  }
  return values;
}

const at = (values: number[], n: number): number => values[n] ?? NaN;

function splitting(take: number, least: number): [string, number[]] {
  const values = grundy(12_000, (n, known, mark) => {
    for (let a = least; 2 * a < n - take; a++) mark(at(known, a) ^ at(known, n - take - a));
  });
  return [`move to g(a) + g(n - ${take} - a) for a in ${least}..n if 2 * a < n - ${take}`, values];
}

function subtracting(square: number, linear: number): [string, number[]] {
  const values = grundy(300_000, (n, known, mark) => {
    for (let k = 1, step; (step = square * k * k + linear * k) <= n; k++) mark(at(known, n - step));
  });
  return [`move n -= ${square} * k^2 + ${linear} * k for k in 1..isqrt(n)`, values];
}

// Values of one byte and of two, with a sparse space and without.
const GAMES = [() => splitting(0, 1), () => splitting(3, 0), () => splitting(1, 2), () => splitting(4, 1)];
GAMES.push(
  () => subtracting(1, 0),
  () => subtracting(2, 1),
);

GAMES.forEach((game, index) => {
  test(`heap game ${index}`, async ({ site }) => {
    const [rule, values] = game();
    const heaps = `for n in 0..${values.length - 1}`;
    await site.run(`game g { heap n; ${rule} }`);
    const losing = values.reduce((sum, value, n) => sum + (value ? 0 : n), 0);
    await expect((await site.ask(`sum(n ${heaps} if g(n) is P)`)).locator(".rich")).toHaveText(String(losing));
    const weighted = values.reduce((sum, value, n) => sum + value * (n + 1), 0);
    await expect((await site.ask(`sum(grundy(g(n)) * (n + 1) ${heaps})`)).locator(".rich")).toHaveText(
      String(weighted),
    );
    await expect(site.last.locator(".plan")).toContainText(/g: (take-and-break|fixed offsets)/);
  });
});
