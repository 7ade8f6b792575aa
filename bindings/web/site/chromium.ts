// The system's Chromium, for the tests and the benchmark. `CHROMIUM` names another.

import { execFileSync } from "node:child_process";

export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic"],
};
