import { readdirSync, readFileSync } from "node:fs";

export const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

/** The TypeScript blocks of a page. */
export const snippetsOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/^```ts\n([^]*?)^```/gm)].map(([, code]) => code);
