// The manual, as the site shows it. `npm start` and `npm run build:demos` build it.

import { readFileSync } from "node:fs";

const SECTIONS = {
  Learn: "tutorial tutorial-large guide back-ends",
  Build: "shapes joints contacts queries drawing games particles snapshots",
  Scale: "large-worlds kernels copies testing performance",
  "Look up": "api limits migrating architecture development",
};

/** Links are in the site's gold, and on white in a darker one. */
const COLORS =
  "html:root { --vp-c-brand-1: #9a5b00 } html.dark:root { --vp-c-brand-1: #e9c47c; --vp-c-bg: #14181f; --vp-c-bg-alt: #1d232d }";

const titleOf = (page) => /^# (.*)/.exec(readFileSync(new URL(`../${page}.md`, import.meta.url), "utf8"))[1];
/** The manual's router must leave the site's other pages to the browser. */
const outside = (text, page) => ({ text, link: `/../${page}`, target: "_self" });

/** In the repository a demo's link leads to its source, and on the site to its page. */
function linkDemos(markdown) {
  markdown.core.ruler.push("demos", ({ tokens }) => {
    for (const link of tokens.flatMap(({ children }) => children ?? [])) {
      const [, folder, name] = /demos\/(integrations|scenes)\/([a-z]+)/.exec(link.attrGet("href") ?? "") ?? [];
      if (!name) continue;
      link.attrSet("href", folder === "scenes" ? `../testbed.html?scene=${name}` : `../integrations/${name}.html`);
      link.attrSet("target", "_self");
    }
  });
}

export default {
  title: "Scree",
  description: "The manual of Scree, a 2D physics engine for the web that runs on the GPU.",
  base: "./",
  cacheDir: "../.cache/vitepress",
  appearance: "dark",
  head: [
    ["link", { rel: "icon", href: "logo.svg" }],
    ["style", {}, COLORS],
  ],
  vite: { build: { chunkSizeWarningLimit: 4000 } },
  markdown: { config: linkDemos },
  themeConfig: {
    logo: "/logo.svg",
    logoLink: { link: "../", target: "_self" },
    nav: [
      outside("Testbed", "testbed.html"),
      outside("Benchmark", "compare.html"),
      outside("Device check", "check.html"),
    ],
    sidebar: Object.entries(SECTIONS).map(([text, pages]) => ({
      text,
      items: pages.split(" ").map((page) => ({ text: titleOf(page), link: `/${page}` })),
    })),
    search: { provider: "local" },
    outline: [2, 3],
  },
};
