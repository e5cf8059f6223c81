// Reads `equations/`, and what that imports, for the translator.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type * as Tree from "estree";
import { parseAst, type ESTree as Typed } from "vite";
import * as constants from "../../model/constants.ts";
import type { Kind, Program, RecordType } from "../../translator/program.ts";
import { type Routine, translate } from "../../translator/translate.ts";

export const ROOT = resolve(import.meta.dirname, "../..");
const FOLDER = join(ROOT, "equations");
const CONSTANTS: Readonly<Partial<Record<string, number>>> = { ...constants };
const KINDS: Readonly<Record<string, Kind>> = { TSNumberKeyword: "number", TSBooleanKeyword: "boolean" };

export const equationFiles = (): string[] =>
  readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => join(FOLDER, file));

type Declaration =
  | Typed.Function
  | Typed.ArrowFunctionExpression
  | Typed.TSInterfaceDeclaration
  | Typed.TSEnumDeclaration;

/** The top level of one file. */
class Module {
  readonly declarations = new Map<string, Declaration>();
  private readonly imports = new Map<string, string>();
  private readonly text: string;

  constructor(private readonly path: string) {
    this.text = readFileSync(path, "utf8");
    for (const statement of parseAst(this.text, { lang: "ts" }, path).body) {
      const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
      if (node?.type === "ImportDeclaration")
        for (const { local } of node.specifiers)
          this.imports.set(local.name, resolve(dirname(path), node.source.value));
      else if (node?.type === "VariableDeclaration") {
        for (const { id, init } of node.declarations)
          if (id.type === "Identifier" && init?.type === "ArrowFunctionExpression")
            this.declarations.set(id.name, init);
      } else if (/^(Function|TSInterface|TSEnum)Declaration$/.test(node?.type ?? ""))
        this.declarations.set((node as Typed.TSEnumDeclaration).id.name, node as Declaration);
    }
  }

  placeOf(node: object): string {
    return `${relative(ROOT, this.path)}:${this.text.slice(0, (node as Typed.Span).start).split("\n").length}`;
  }

  lookUp(name: string): number | Routine | undefined {
    const [node, from] = [this.declarations.get(name), this.imports.get(name)];
    if (from === join(ROOT, "model/constants.ts")) return CONSTANTS[name];
    if (!node || !("params" in node)) return from === undefined ? undefined : moduleAt(from).lookUp(name);
    return { node: node as Tree.Function, lookUp: (other) => this.lookUp(other), placeOf: (at) => this.placeOf(at) };
  }

  /** An interface whose members are all read-only is a value. */
  recordOf(name: string): RecordType {
    const node = this.declarations.get(name) as Typed.TSInterfaceDeclaration | undefined;
    if (!node) return moduleAt(this.imports.get(name)!).recordOf(name);
    const own = node.body.body as Typed.TSPropertySignature[];
    const nameOf = (id: object): string => (id as Tree.Identifier).name;
    const members = Object.fromEntries([
      ...node.extends.flatMap(({ expression }) => Object.entries(this.recordOf(nameOf(expression)).members)),
      ...own.map((member) => [nameOf(member.key), this.typeOf(member)] as const),
    ]);
    return { name, members, isValue: own.length > 0 && own.every((member) => member.readonly) };
  }

  typeOf(node: { readonly typeAnnotation?: Typed.TSTypeAnnotation | null }): Kind | RecordType {
    const type = node.typeAnnotation?.typeAnnotation;
    if (type?.type === "TSTypeReference" && type.typeName.type === "Identifier")
      return type.typeName.name === "Integer" ? "integer" : this.recordOf(type.typeName.name);
    if (type && type.type in KINDS) return KINDS[type.type];
    throw new SyntaxError(
      `${this.placeOf(node)}: a type other than a number, a boolean or an interface cannot be translated.`,
    );
  }
}

const modules = new Map<string, Module>();
const equations = new Map<string, Program | RecordType>();

export function moduleAt(path: string): Module {
  if (!modules.has(path)) modules.set(path, new Module(path));
  return modules.get(path)!;
}

/** For when a file has changed. */
export const forgetModules = (): void => [modules, equations].forEach((cache) => cache.clear());

/** The function or the interface of this name in `equations/`. */
export function equationOf(name: string): Program | RecordType {
  if (!equations.has(name)) equations.set(name, read(name));
  return equations.get(name)!;
}

function read(name: string): Program | RecordType {
  const found = equationFiles()
    .map(moduleAt)
    .filter(({ declarations }) => declarations.has(name));
  if (found.length !== 1) throw new Error(`equations/ declares ${name} ${found.length} times.`);
  const [module] = found;
  const node = module.declarations.get(name)!;
  if (!("params" in node)) return module.recordOf(name);
  const parameters = node.params.map((pattern, i) => {
    const type = module.typeOf(pattern as Typed.BindingIdentifier);
    const isPlan = typeof type !== "string" && type.name === "Plan";
    return { name: isPlan ? "plan" : pattern.type === "Identifier" ? pattern.name : `argument${i}`, type };
  });
  return translate(name, module.lookUp(name) as Routine, parameters);
}
