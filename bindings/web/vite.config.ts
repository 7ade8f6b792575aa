import { defineConfig } from "vite";
import { manual } from "./site/manual.ts";

export default defineConfig({
  // The site works in any folder of a host.
  base: "./",
  appType: "mpa",
  plugins: [manual()],
  build: { outDir: "../../target/site", emptyOutDir: true, assetsInlineLimit: 0, license: { fileName: "licences.md" } },
});
