// Makes one file of a program and of what it uses from its own modules, with its types and comments as they are.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseAst } from "vite";

type Statement = ReturnType<typeof parseAst>["body"][number];

/** A statement at the top level. */
interface Piece {
  readonly text: string;
  readonly declares: readonly string[];
  readonly uses: ReadonlySet<string>;
  /** A function or a type may come after its first use. */
  readonly isHoisted: boolean;
}

interface Module {
  readonly pieces: readonly Piece[];
  /** By name: where it is from, and how an import writes it. */
  readonly imports: ReadonlyMap<string, { readonly from: string; readonly text: string }>;
}

/** The identifiers under a node, but for the names of members. */
function namesIn(node: unknown, names = new Set<string>()): Set<string> {
  if (typeof node !== "object" || node === null) return names;
  const { type, name, computed } = node as { type?: string; name: string; computed?: boolean };
  if (type === "Identifier") names.add(name);
  for (const [key, child] of Object.entries(node))
    if (computed || (key !== "key" && key !== "property")) namesIn(child, names);
  return names;
}

function pieceOf(statement: Statement, text: string): Piece {
  const node = (statement.type === "ExportNamedDeclaration" && statement.declaration) || statement;
  const ids =
    node.type === "VariableDeclaration" ? node.declarations.map(({ id }) => id) : "id" in node ? [node.id] : [];
  return {
    text: text.replace(/^export /m, ""),
    declares: ids.flatMap((id) => (id?.type === "Identifier" ? id.name : [...namesIn(id)])),
    uses: namesIn(node),
    isHoisted: /^(Function|TSInterface|TSTypeAlias)Declaration$/.test(node.type),
  };
}

function parse(path: string): Module {
  const code = readFileSync(path, "utf8").replaceAll("\r", "");
  const pieces: Piece[] = [];
  const imports = new Map<string, { from: string; text: string }>();
  let end = 0;
  for (const statement of parseAst(code, { lang: "ts" }).body) {
    if (statement.type === "ImportDeclaration") {
      const { value } = statement.source;
      const from = value.startsWith(".") ? resolve(path, "..", value) : value;
      for (const { local, start, end: stop } of statement.specifiers)
        imports.set(local.name, {
          from,
          text: (statement.importKind === "type" ? "type " : "") + code.slice(start, stop),
        });
    } else {
      // Its own comment comes with it, and a blank line before that.
      const lead = code.slice(end, statement.start).replace(/^[^]*\n\n/, "\n\n");
      pieces.push(pieceOf(statement, lead + code.slice(statement.start, statement.end)));
    }
    end = statement.end;
  }
  return { pieces, imports };
}

function importLines(packages: ReadonlyMap<string, ReadonlySet<string>>): string[] {
  return [...packages].map(([from, given]) => {
    const names = [...given].filter((text) => !given.has(text.slice("type ".length)) || !text.startsWith("type "));
    const list = names[0].startsWith("*") ? names[0] : `{ ${names.toSorted().join(", ")} }`;
    return `import ${list} from "${from}";`;
  });
}

/** All of the module at `entry`. With a `runner`, the file ends with a call of that function of that module. */
export function singleFileOf(entry: string, runner?: { path: string; name: string; call: string }): string {
  const modules = new Map<string, Module>();
  const packages = new Map<string, Set<string>>();
  const owners = new Map<string, string>();
  /** Each after those that it uses. */
  const helpers = new Set<Piece>();
  const seen = new Set<Piece>();
  const moduleAt = (path: string): Module => modules.get(path) ?? modules.set(path, parse(path)).get(path)!;

  const claim = (name: string, owner: string): void => {
    if ((owners.get(name) ?? owner) !== owner)
      throw new Error(`${owner} and ${owners.get(name)} both declare ${name}.`);
    owners.set(name, owner);
  };
  const take = (path: string, piece: Piece): void => {
    if (seen.has(piece)) return;
    seen.add(piece);
    for (const name of piece.declares) claim(name, path);
    for (const name of piece.uses) need(path, name);
    if (path !== entry) helpers.add(piece);
  };
  const need = (path: string, name: string): void => {
    const { imports, pieces } = moduleAt(path);
    const { from, text } = imports.get(name) ?? {};
    if (from?.endsWith(".ts")) return need(from, name);
    if (from) claim(name, from);
    if (from) packages.set(from, (packages.get(from) ?? new Set<string>()).add(text!));
    for (const piece of pieces) if (piece.declares.includes(name)) take(path, piece);
  };

  const own = moduleAt(entry).pieces;
  for (const piece of own) take(entry, piece);
  const early = [...helpers].filter(({ isHoisted }) => !isHoisted);
  if (runner) need(runner.path, runner.name);
  const late = [...helpers].filter((piece) => !early.includes(piece));
  const sections = [
    importLines(packages).join("\n"),
    ...early.map(({ text }) => text),
    own.map(({ text }) => text).join(""),
    ...(late.length > 0 ? ["// The rest is what the examples share.", ...late.map(({ text }) => text)] : []),
    runner?.call ?? "",
  ];
  return `${sections
    .map((text) => text.trim())
    .filter(Boolean)
    .join("\n\n")}\n`;
}
