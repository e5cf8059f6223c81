import { readdirSync, readFileSync } from "node:fs";

export const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

export const blocksOf = (page, language) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map(
    ([, code]) => code,
  );

/** The TypeScript programs of a page: one for each block, or of a tutorial's blocks together. */
export const snippetsOf = (page) =>
  page.includes("tutorial") ? [blocksOf(page, "ts").join("\n")] : blocksOf(page, "ts");
