import { gzipSync } from "node:zlib";
import { expect, Playground, test } from "./playground.ts";

const linkTo = (text: string): string => `./#gzip=${gzipSync(text).toString("base64url")}`;

test("a text survives a reload, an example, a link and a new file", async ({ site, page }) => {
  await site.write("# my precious\n6 * 7");
  await page.reload();
  await expect(site.answers.locator(".rich")).toHaveText(["42"]);
  await site.button("Games").click();
  await page.getByRole("button", { name: /^chomp/ }).click();
  await expect(page.getByRole("alert")).toContainText("is kept");
  await page.goto(linkTo("1 + 1"));
  await expect(site.editor).toHaveText("1 + 1");
  await site.write("1 + 2");
  await expect(page).not.toHaveURL(/#/);
  await page.reload();
  await expect(site.editor).toHaveText("1 + 2");
  await site.button("New").click();
  await site.button("Games").click();
  await page.getByRole("button", { name: "my precious" }).click();
  await expect(site.editor).toContainText("6 * 7");
});

test("two tabs do not overwrite each other", async ({ site, context }) => {
  await site.write("# first");
  const other = new Playground(await context.newPage());
  await other.visit();
  await other.write("# second");
  await site.write("# third");
  await Promise.all([site.page.reload(), other.page.reload()]);
  await expect(site.editor).toHaveText("# third");
  await expect(other.editor).toHaveText("# second");
});

test("without storage the page says so, and still keeps the text", async ({ site, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await site.write("# unstored");
  await expect(page.getByRole("alert")).toContainText("will not store");
  await site.button("New").click();
  await site.button("Games").click();
  await page.getByRole("button", { name: "unstored" }).click();
  await expect(site.editor).toHaveText("# unstored");
});

test("a file opens as the command reads it, and saves", async ({ site, page }) => {
  const open = async (name: string, buffer: Buffer): Promise<void> => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), site.button("Open").click()]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer });
  };
  await open("mine.game", Buffer.from("\ufefflet 𝔾 = 3\r\n𝔾 ≤ 4", "utf16le"));
  await expect(site.answers.locator(".rich")).toHaveText(["true"]);
  expect(String(await site.downloaded(site.button("Save")))).toBe("let 𝔾 = 3\n𝔾 ≤ 4");
  await open("photo.game", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13]));
  await expect(page.getByRole("alert")).toContainText("is not a text file");
  await expect(site.editor).toContainText("𝔾 ≤ 4");
});

test("a shared link carries the text to another browser", async ({ site, browser }) => {
  await site.write('"𝔾 & 100%"');
  await site.button("Share").click();
  await expect(site.page.getByLabel("Link")).toHaveValue(/#gzip=/);
  const other = new Playground(await browser.newPage());
  await other.visit(await site.page.getByLabel("Link").inputValue());
  await expect(other.answers.locator(".rich")).toHaveText(["𝔾 & 100%"]);
});

test("links and drafts in the first format open", async ({ site, page }) => {
  await page.evaluate(() => localStorage.setItem("lasker:draft:a", '{"name":"old.game","text":"2 + 3","time":1}'));
  await page.goto("./#gzip=H4sIAAAAAAACAyuvLMnIT0vTMDLVUTA21QQA-U99SQ8AAAA");
  await expect(site.answers).toContainText("wythoff(16, 26)");
  await site.button("Games").click();
  await page.getByRole("button", { name: /^old/ }).click();
  await expect(site.answers.locator(".rich")).toHaveText(["5"]);
});

test("a damaged link gets a message, and changes nothing", async ({ site, page }) => {
  await site.write("# mine");
  const link = linkTo("wythoff(25, 35)");
  for (const damaged of [
    link.slice(0, -6),
    `${link.slice(0, 24)}A${link.slice(25)}`,
    "./#gzip=%",
    "./#x",
    linkTo(" ".repeat(3e6)),
  ]) {
    await page.goto("about:blank");
    await site.visit(damaged);
    await expect(page.getByRole("alert")).toContainText("link is damaged");
    await expect(site.editor).toHaveText("# mine");
  }
});

test("text from a link or a label is never markup", async ({ site, page }) => {
  const tag = "<i class=bad>x</i>";
  const rules = `# ${tag}
game g { heap n; state t: text = "${tag}"; move n -= 1 as "${tag}" }
g(1); explain g(1); play g(1); ["${tag}"]; claim "${tag}": false; table "${tag}" as "${tag}" for n in 1..2
plot n as "${tag}" for n in 1..2 to "${tag}.svg"
read_graph("${tag}")`;
  await page.goto(linkTo(rules));
  await expect(site.answers.locator(".fault")).toContainText(tag);
  await page.getByLabel("Name of the file").fill(tag);
  await site.button("Games").click();
  await expect(page.locator("#shelves")).toContainText(tag);
  await expect(site.answers.locator(".rich, .game").filter({ hasText: tag })).toHaveCount(7);
  await expect(page.locator("i")).toHaveCount(0);
});
