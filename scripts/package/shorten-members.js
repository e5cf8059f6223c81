// Gives the members of the engine's classes short names in the package. A user's minifier cannot, since it does not know which are internal.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { parseAst } from "vite";
import { ROOT } from "../setup/shell.js";
import { shareNames } from "../wgsl/share-names.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ".split("");
const SHORTS = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));

const wordsOf = (text) => text.match(/[\w$]+/g) ?? [];
const filesIn = (folder, pattern) =>
  readdirSync(folder).flatMap((file) => (pattern.test(file) ? join(folder, file) : []));

/** The names that something outside the package's JavaScript knows: its users, the platform and the hot loops. */
function outsideNames(folder) {
  const require = createRequire(import.meta.resolve("@microsoft/api-extractor"));
  const files = [
    join(folder, "types.d.ts"),
    require.resolve("@webgpu/types/dist/index.d.ts"),
    ...filesIn(dirname(require.resolve("typescript")), /^lib\..*\.d\.ts$/),
    ...["assembly", "assembly/particles"].map((entry) => join(ROOT, entry, "index.ts")),
  ];
  return files.flatMap((file) => wordsOf(readFileSync(file, "utf8").replace(/\/\*[^]*?\*\//g, "")));
}

/** Visits each node with those that it lies in, the nearest first. */
function walk(node, visit, above = []) {
  if (node.type) visit(node, above);
  const path = [node, ...above];
  for (const child of Object.values(node).flat()) if (child instanceof Object) walk(child, visit, path);
}

/** The class whose member a node declares, or reaches through `this`; unless that class extends another. */
function ownerOf(node, above) {
  const [parent, grandparent] = above;
  const object = parent.type === "ObjectPattern" ? grandparent.init : node.object;
  if (parent.type !== "ClassBody" && object?.type !== "ThisExpression") return undefined;
  const depth = above.findIndex(
    ({ type }, i) =>
      type === "ClassBody" ||
      (/^Function(Declaration|Expression)$/.test(type) && above[i + 1].type !== "MethodDefinition"),
  );
  return above[depth]?.type === "ClassBody" && !above[depth + 1].superClass ? above[depth] : undefined;
}

/** For each name of a class in the source, the members that are private in every class of that name. */
function privateMembers() {
  const byClass = new Map();
  for (const folder of ["model", "cpu-reference", "src"]) {
    for (const file of readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => name.endsWith(".ts"))) {
      const own = new Map();
      walk(parseAst(readFileSync(join(ROOT, folder, file), "utf8"), { lang: "ts" }), (node, above) => {
        if (node.type === "ClassDeclaration") own.set(node.id.name, []);
        if (node.accessibility !== "private" || node.kind === "constructor") return;
        const { name } = node.key ?? node.parameter.left ?? node.parameter;
        if (name.length > 2)
          own.get(above.find(({ type }) => type.startsWith("Class") && type !== "ClassBody").id?.name)?.push(name);
      });
      for (const [name, members] of own)
        byClass.set(
          name,
          members.filter((member) => byClass.get(name)?.includes(member) ?? true),
        );
    }
  }
  return byClass;
}

/** Finds where a file names properties. It adds its classes' members to `members`, and to `kept` the names that may be used as text. */
function usesIn(code, members, kept, privates) {
  const uses = [];
  const classes = [];
  walk(parseAst(code), (node, above) => {
    const [parent] = above;
    const key = node.type === "MemberExpression" ? node.property : node.key;
    const text =
      node.type === "TemplateElement" ? node.value.raw : node.type === "Literal" ? node.value : node.exported?.name;
    if (typeof text === "string") for (const word of wordsOf(text)) kept.add(word);
    if (node.type === "ClassBody") classes.push([node, (parent.id ?? above[1].id)?.name]);
    if (key?.type !== "Identifier" || node.computed) return;
    if (parent.type === "ClassBody") members.add(key.name);
    if (parent.type === "ObjectExpression") kept.add(key.name);
    uses.push({ ...key, isShorthand: node.shorthand, owner: ownerOf(node, above) });
  });
  // A private member is another than any of its name elsewhere, if its class uses that name on nothing but `this`. A "#" marks it.
  for (const [body, className] of classes) {
    const inside = uses.filter(({ start }) => start > body.start && start < body.end);
    for (const member of privates.get(className?.split("$")[0]) ?? []) {
      const own = inside.filter(({ name }) => name === member);
      if (own.some(({ owner }) => owner !== body)) continue;
      for (const use of own) members.add((use.name = `${member}#`));
    }
  }
  return uses.sort((a, b) => a.start - b.start);
}

/** Rewrites the JavaScript in a folder that has the package's types too. */
export function shortenMembers(folder) {
  const [members, kept] = [new Set(), new Set(outsideNames(folder))];
  const privates = privateMembers();
  const files = filesIn(folder, /\.js$/).map((path) => {
    const code = readFileSync(path, "utf8");
    return { path, code, uses: usesIn(code, members, kept, privates) };
  });
  const all = files.flatMap(({ uses }) => uses);
  const named = new Set(all.map(({ name }) => name));
  const free = SHORTS.filter((short) => !kept.has(short) && !named.has(short));
  // Frameworks read marks whose names start with an underscore.
  const internal = [...members].filter((name) => !kept.has(name) && /^[a-z]../.test(name));
  // The names that classes use only on themselves start anew in each class, which compresses better.
  const scopes = new Map(all.map(({ owner }) => [owner, new Set()]));
  for (const { name, owner } of all) scopes.get(owner).add(name);
  const isOpen = (name) => scopes.get(undefined).has(name);
  const shorts = new Map([
    ...internal.filter(isOpen).map((name, i) => [name, free[i] ?? name]),
    ...shareNames(
      internal.filter((name) => !isOpen(name)),
      [...scopes.values()],
      LETTERS.filter((letter) => !named.has(letter)),
    ),
  ]);
  for (const { path, code, uses } of files) {
    let [result, end] = ["", 0];
    for (const use of uses.filter(({ name }) => shorts.has(name))) {
      result +=
        code.slice(end, use.start) +
        shorts.get(use.name).replace("#", "") +
        (use.isShorthand ? `: ${code.slice(use.start, use.end)}` : "");
      end = use.end;
    }
    writeFileSync(path, result + code.slice(end));
  }
}
