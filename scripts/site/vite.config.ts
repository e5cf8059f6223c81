import { resolve } from "node:path";
import { type ConfigEnv, mergeConfig, type UserConfig } from "vite";
import engineConfig from "../../vite.config.ts";
import { pageParts } from "./page-parts.ts";
import { projects } from "./projects.ts";

const DEMOS = resolve(import.meta.dirname, "../../demos");
const PAGES = "index testbed compare check integrations/pixi integrations/three integrations/worker".split(" ");
/** Box2D's loader imports these in Node alone. */
const NODE_ONLY = ["module", "worker_threads"];

export default (env: ConfigEnv): UserConfig =>
  mergeConfig(engineConfig(env), {
    root: DEMOS,
    base: "./",
    appType: "mpa",
    plugins: [pageParts(), projects()],
    resolve: { alias: [{ find: "node:assert/strict", replacement: resolve(DEMOS, "check/assert.ts") }] },
    worker: { rolldownOptions: { external: NODE_ONLY } },
    build: {
      lib: false,
      emptyOutDir: true,
      minify: true,
      chunkSizeWarningLimit: 4000,
      rolldownOptions: {
        input: PAGES.map((page) => resolve(DEMOS, `${page}.html`)),
        external: NODE_ONLY,
      },
    },
  } satisfies UserConfig);
