// The page as the tests use it.

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export class Playground {
  readonly editor: Locator;
  readonly answers: Locator;
  readonly last: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "Rules" });
    this.answers = page.getByRole("log");
    this.last = this.answers.locator("> :last-child");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async visit(address = "./"): Promise<void> {
    await this.page.goto(address);
    await expect(this.answers.locator("> *").first()).toBeVisible();
  }

  async idle(): Promise<void> {
    await expect(this.answers).toHaveAttribute("aria-busy", "false", { timeout: 240_000 });
  }

  async write(rules: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press("Control+a");
    await (rules ? this.page.keyboard.insertText(rules) : this.page.keyboard.press("Delete"));
  }

  async run(rules: string): Promise<void> {
    await this.idle();
    await this.write(rules);
    await this.button("Run").click();
    await this.idle();
  }

  async send(question: string): Promise<void> {
    const prompt = this.page.getByRole("textbox", { name: "A quick question" });
    await prompt.fill(question);
    await prompt.press("Enter");
  }

  async ask(question: string): Promise<Locator> {
    await this.send(question);
    await this.idle();
    return this.last;
  }

  async downloaded(click: Locator): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), click.click()]);
    return readFile(await download.path());
  }

  async saved(card: Locator, format: string): Promise<Buffer> {
    await card.getByText("Download").click();
    return this.downloaded(card.getByRole("button", { name: format, exact: true }));
  }

  async drop(name: string, content: string): Promise<void> {
    const file = (own: [string, string]): DataTransfer => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([own[1]], own[0]));
      return transfer;
    };
    await this.editor.dispatchEvent("drop", {
      dataTransfer: await this.page.evaluateHandle(file, [name, content] as [string, string]),
    });
    await expect(this.page.locator("#files")).toContainText(name);
  }
}

/** Each test also holds that nothing is loaded from elsewhere, and that no script fails. */
export const test = base.extend<{ site: Playground }>({
  site: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(String(baseURL)))
        faults.push(request.url());
    });
    const site = new Playground(page);
    await site.visit();
    await site.idle();
    await use(site);
    expect(faults).toEqual([]);
  },
});

export { expect };
