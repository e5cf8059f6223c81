import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { marked } from "marked";
import type { Plugin } from "vite";
import { highlight } from "./highlight.ts";

const README = resolve(import.meta.dirname, "../../README.md");
const LINKS = {
  Manual: "manual/index.html",
  Testbed: "testbed.html",
  Benchmark: "compare.html",
  "Device check": "check.html",
};

/** Fills in each page's head and top bar, and the front page's example and figures, which are the README's. */
export function pageParts(): Plugin {
  return {
    name: "page-parts",
    transformIndexHtml: {
      order: "pre",
      async handler(html, { path }) {
        const root = "../".repeat(path.split("/").length - 2) || "./";
        const readme = readFileSync(README, "utf8").replaceAll("\r", "");
        const links = Object.entries(LINKS).map(
          ([name, page]) => `<a href="${root}${page}"${path === `/${page}` ? ' aria-current="page"' : ""}>${name}</a>`,
        );
        const parts: Record<string, string> = {
          head: `<meta charset="utf-8" /><meta name="viewport" content="width=device-width, initial-scale=1" />
            <link rel="icon" href="${root}../docs/public/logo.svg" /><link rel="stylesheet" href="${root}style.css" />`,
          bar: `<header class="bar"><a class="brand" href="${root}"><img src="${root}../docs/public/logo.svg" alt="" />Scree</a>
            <span class="tagline">2D physics on the GPU, for the web</span>${links.join("")}</header>`,
          example: await highlight(/^```ts\n([^]*?)^```/m.exec(readme)![1], "ts"),
          figures: await marked(/^- \*\*[^]*?\n\n/m.exec(readme)![0]),
        };
        return html.replace(/<!-- (\w+) -->/g, (_, name: string) => parts[name]);
      },
    },
  };
}
