import { expect, test } from "./playground.ts";

const ENDLESS = "claim n * n >= 0 for n in 0..";

test("it opens on the puzzle, answered and proved, with a download for each answer", async ({ site }) => {
  await site.idle();
  await expect(site.answers.locator("article").first()).toContainText("take 9 from each box → boxes(16, 26)");
  await expect(site.answers.locator(".holds")).toContainText("proved for all cases");
  const table = site.answers.locator("article", { has: site.page.locator("thead") });
  expect(String(await site.saved(table, "CSV"))).toContain("\n1,2,0\n");
  expect(String(await site.saved(table, "LaTeX"))).toContain("\\begin{tabular}");
  expect(String(await site.saved(site.last, "SVG"))).toMatch(/^<svg/);
  expect(String(await site.saved(site.last, "PNG")).slice(1, 4)).toBe("PNG");
  await site.ask('plot n for n in 0..3 to "out/a.pdf"');
  expect(String(await site.downloaded(site.button("Download a.pdf")))).toMatch(/^%PDF/);
  await expect((await site.ask("value(domineering(grid(2, 3)))")).locator("mfrac")).toHaveCount(1);
  await expect((await site.ask("domineering(grid(2, 3))")).locator(".board td")).toHaveCount(6);
});

test("the editor colours, completes, explains and mends", async ({ site, page }) => {
  await site.write('"𝔾≤" == "" and grundi(nim(1)) == 1 # why');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("grundi");
  await expect(site.editor.locator(".keyword")).toHaveText("and");
  await expect(site.editor.locator(".comment")).toHaveText("# why");
  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-diagnosticAction").click();
  await expect(site.editor).toContainText("and grundy(nim");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await page.mouse.move(0, 0);
  await site.editor.locator(".built-in").hover();
  await expect(page.locator(".help")).toContainText("Sprague-Grundy");

  await site.write("");
  await site.editor.pressSequentially("remot");
  await page.getByRole("option", { name: "remoteness" }).click();
  await expect(site.editor).toHaveText("remoteness");
});

test("the prompt has a history, and never answers by rules that have changed", async ({ site, page }) => {
  await site.run("let a = 1");
  await site.ask("let b = a + 1");
  await expect((await site.ask("b")).locator(".rich")).toHaveText("2");
  await site.write("let a = 10");
  await expect((await site.ask("b")).locator(".rich")).toHaveText("11");
  await site.write("let a = ");
  await expect(await site.ask("b")).toContainText("expected a value");
  await page.reload();
  const prompt = page.getByRole("textbox", { name: "A quick question" });
  await prompt.press("ArrowUp");
  await prompt.press("ArrowUp");
  await expect(prompt).toHaveValue("let b = a + 1");
});

test("no definition is lost or changed in silence", async ({ site, page }) => {
  await site.run("let k = 1; let n = 7");
  await site.ask("let n = k + 1");
  await site.write("let n = 7");
  await expect(await site.ask("n")).toContainText("no longer fits the rules");
  await expect(await site.ask("let n = 2; 1 / 0; let n = 3")).toContainText("all the definitions in this entry stand");
  await site.ask("let n = nothing");
  await expect((await site.ask("n")).locator(".rich")).toHaveText("3");
  await site.send(ENDLESS);
  await site.send("let n = 4");
  await expect(page.locator("#status")).toContainText("Working");
  await site.button("Stop").click();
  await expect(site.last).toContainText("Not run, because of the stop: let n = 4");
});

test("the gallery finds a game and checks its claims", async ({ site, page }) => {
  await site.button("Games").click();
  await page.getByRole("searchbox").fill("Golden ratio 1907");
  await page.getByRole("searchbox").press("Enter");
  await expect(page.getByLabel("Name of the file")).toHaveValue("wythoff.game");
  await expect(site.answers.locator(".holds")).toHaveCount(4);
});

test("the rules read a file that is dropped, and again when it changes", async ({ site }) => {
  await site.run('let g = read_graph("data/g.txt", format = "edges")');
  await expect(site.last).toContainText("drop that file on the page");
  await site.drop("g.txt", "0 1\r\n1 2\r\n");
  await expect((await site.ask("len(edges(g))")).locator(".rich")).toHaveText("2");
  await site.drop("g.txt", "0 1");
  await expect((await site.ask("len(edges(g))")).locator(".rich")).toHaveText("1");
  await expect(site.editor).not.toContainText("0 1");
});

test("long work shows progress, and Stop keeps the answers and definitions", async ({ site, page }) => {
  await site.idle();
  await site.drop("more.game", "let more = 20");
  await site.write(`use "more.game"; let a = 7\ntable n for n in 1..2\nvalue(domineering(grid(9, 9)))\nlet late = 1`);
  await site.button("Run").click();
  await expect(page.locator("#status")).toContainText(/Working: .* positions/);
  await site.button("Stop").click();
  await expect(site.last).toContainText("Stopped.");
  expect(String(await site.saved(site.answers.locator("article").first(), "CSV"))).toContain("2,2");

  await site.send(`let b = 0; ${ENDLESS}`);
  await expect(page.locator("#status")).toContainText("Working");
  await page.keyboard.press("Escape");
  await site.idle();
  await expect((await site.ask("grundy(kayles(more + a + b)) + late")).locator(".rich")).toHaveText("9");
});

test("the page goes on after a memory limit and after a crash", async ({ site, page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 1 }));
  await site.visit();
  await site.run("let deep(n) = if n == 0 then 0 else 1 + deep(n - 1)");
  await expect(await site.ask("len(reverse([[n] for n in 0..10^7]))")).toContainText("memory limit");
  await expect((await site.ask("deep(5)")).locator(".rich")).toHaveText("5");
  await expect(await site.ask("deep(150000)")).toContainText("too deep for a browser");
  await expect((await site.ask("deep(6)")).locator(".rich")).toHaveText("6");
});

test("it fits a phone, has two themes, and links to the manual", async ({ site, page, context }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await site.idle();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  for (const name of ["Run", "Share", "Ask"]) await expect(site.button(name)).toBeInViewport({ ratio: 1 });
  await page.getByRole("button", { name: "light and dark" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(23, 21, 20)");

  const [manual] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Manual" }).click(),
  ]);
  await manual.getByRole("navigation").getByRole("link", { name: "all pages" }).click();
  await manual.getByRole("table").getByRole("link", { name: "proofs" }).click();
  await expect(manual.locator("#what-is-trusted")).toBeVisible();
});
