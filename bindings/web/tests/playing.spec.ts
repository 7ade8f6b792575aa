import type { Locator } from "@playwright/test";
import { expect, test, type Playground } from "./playground.ts";

async function begin(site: Playground, position: string, rules = ""): Promise<Locator> {
  await site.run(`${rules}\nplay ${position}`);
  return site.answers.locator(".game");
}

const spot = (game: Locator, name: string): Locator => game.getByRole("button", { name, exact: true });

test("heaps: a click narrows the moves, and hint and undo work to the end", async ({ site }) => {
  const game = await begin(site, "wythoff(7, 9)");
  await spot(game, "x, token 4").click();
  await expect(game.locator(".moves button")).toHaveText([/take 4 from the first/, /take 4 from each/]);
  await spot(game, "y, token 6").click();
  await expect(game).toContainText("You: take 4 from each box → wythoff(3, 5)");
  await spot(game, "Undo").click();
  await expect(game.locator(".position")).toHaveText("wythoff(7, 9)");
  await spot(game, "x, token 7").click();
  await spot(game, "x, token 7").click();
  await expect(game).toContainText("You: take 1 from the first box");
  await spot(game, "Undo").click();
  await site.idle();
  while (!(await game.locator(".over").count())) {
    await spot(game, "Hint").click();
    await expect(game.locator(".hinted").first()).toBeVisible();
    await spot(game, "Make that move").click();
    await site.idle();
  }
  await expect(game.locator(".over")).toContainText("You win!");
  await spot(game, "Undo").click();
  await expect(game.locator(".token:enabled").first()).toBeVisible();
});

test("a board is played with the keyboard", async ({ site, page }) => {
  const game = await begin(site, "domineering(grid(3, 3))");
  await spot(game, "row 0, column 0: .").focus();
  for (const key of ["ArrowRight", "ArrowDown", "Enter", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await expect(game.locator(".move").first()).toContainText('"...|.#.|.#."');
  await expect(game.locator(":focus")).toHaveCount(1);
});

const CLICKS: [position: string, rules: string, spots: string[], leaves: string][] = [
  ["nim(1, 3, 3)", "", ["heap 3, token 2"], "nim(1, 3, 1)"],
  [
    "g(2, 5, 5)",
    "game g { unordered heaps a, b, c; move a -= 4; move b -= 4; move c -= 4 }",
    ["c, token 2"],
    "g(1, 2, 5)",
  ],
  [
    "nim(2) + g(7)",
    "game g { heap n; move to g(a) + g(n - 2 - a) for a in 0..(n - 2) // 2 }",
    ["n, token 5"],
    "g(1) + g(4)",
  ],
  ["g(3, 5)", "game g { heaps a, b; move a -= 2, b -= 2 }", ["a, token 2"], "g(1, 3)"],
  ["chomp(1, 1, 1)", "", ["heap 3, token 1", "heap 3, token 1"], "chomp(1, 1, 0)"],
  ["chomp(3, 3, 3)", "", ["heap 2, token 2", "heap 2, token 2"], "chomp(3, 1, 1)"],
  ['toads_and_frogs("TT..FF")', "", ["row 0, column 1: T"], "T.T.FF"],
  [
    'g("abc")',
    "game g { state t: text; move t = t[0..<i] ++ t[i + 1..] for i in indices(t) }",
    ["row 0, column 1: b"],
    '"ac"',
  ],
];

for (const [position, rules, spots, leaves] of CLICKS) {
  test(`clicks in ${position} make the move that they show`, async ({ site }) => {
    const game = await begin(site, position, rules);
    for (const name of spots) await spot(game, name).click();
    await expect(game.locator(".move").first()).toContainText(leaves);
  });
}

test("any other game has its list, and a huge one takes a typed move", async ({ site }) => {
  let game = await begin(site, "node_kayles(path(3))");
  await expect(game.locator(".moves button")).toHaveCount(3);
  await game.locator(".moves button").nth(1).click();
  await expect(game).toContainText("You win!");

  game = await begin(site, "nim(10^18, 5)");
  await game.getByLabel("Type a move").fill("nim(5, 5)");
  await game.getByLabel("Type a move").press("Enter");
  await expect(game.locator(".move").first()).toContainText("take 999999999999999995");
  await site.ask("play nim(1)");
  await expect(game.first().getByRole("button", { name: "Hint" })).toBeDisabled();
});
