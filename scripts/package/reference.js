import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ENTRIES } from "./entries.js";

const INTRODUCTION = `# API reference

Every export, as the package declares it. \`npm run docs:api\` writes this page, and a test fails if the two differ.
`;

/** The top-level declarations of the rolled-up types, each with its comment, by name. */
function declarationsOf(text) {
  const pattern = /^(\/\*\*(?:[^*]|\*(?!\/))*\*\/\n)?(?:export )?declare (\w+) (\w+)[^]*?\n(?=\n)/gm;
  const declarations = new Map();
  for (const [whole, , kind, name] of text.matchAll(pattern)) {
    const code = whole
      .replace(/^(export )?declare /m, "")
      .replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2));
    declarations.set(name, {
      isValue: kind === "function" || kind === "const",
      code: (declarations.get(name)?.code ?? "") + code,
    });
  }
  return declarations;
}

/** The manual's reference page, from the types of a built package. */
export function referenceOf(folder) {
  const read = (file) => readFileSync(join(folder, `${file}.d.ts`), "utf8");
  const declarations = declarationsOf(read("types"));
  const shown = new Set();
  const section = (title, names) => {
    const fresh = names.filter((name) => !shown.has(name));
    for (const name of fresh) shown.add(name);
    const index = names.map((name) => `[${name}](#${name.toLowerCase()})`).join(", ");
    const entries = fresh.map((name) => `### ${name}\n\n\`\`\`ts\n${declarations.get(name).code}\`\`\`\n`);
    return [`## ${title}\n`, `${index}\n`, ...entries].join("\n");
  };
  const sections = ENTRIES.map(({ name: title, file }) => {
    const words = new Set(
      read(file)
        .replace(/from .*/g, "")
        .match(/\w+/g),
    );
    const names = [...declarations.keys()].filter((name) => words.has(name));
    return section(
      title,
      names.toSorted((a, b) => declarations.get(b).isValue - declarations.get(a).isValue),
    );
  });
  const parts = [...declarations.keys()].filter((name) => !shown.has(name));
  return [INTRODUCTION, ...sections, section("Parts of those types, which are not exported", parts)].join("\n");
}
