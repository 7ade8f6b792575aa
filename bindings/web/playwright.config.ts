import { defineConfig } from "@playwright/test";
import { launchOptions } from "./site/chromium.ts";

const PORT = 4317;

export default defineConfig({
  testDir: "tests",
  outputDir: "../../target/playwright",
  reporter: "list",
  workers: 2,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  use: { baseURL: `http://127.0.0.1:${PORT}/`, launchOptions, actionTimeout: 60_000 },
  // The plainest of hosts: it sends no special header.
  webServer: {
    command: `python3 -m http.server -b 127.0.0.1 -d ../../target/site ${PORT}`,
    port: PORT,
    stderr: "ignore",
  },
});
