export interface Binding {
  /** The variable's name, which is also the name of the buffer that the host binds to it. */
  readonly name: string;
  readonly type: "uniform" | "storage" | "read-only-storage";
  /** Bytes per element of the array that the variable is or ends in; else its whole size. */
  readonly stride: number;
}

/** A linked WGSL module. Its bindings are in group 0, numbered as they are listed. */
export interface Shader {
  readonly name: string;
  readonly code: string;
  readonly bindings: readonly Binding[];
}

/** A file's declarations, and the files that it imports. */
type Part = readonly [string, ...Part[]];

function textOf(part: Part, seen: Set<Part>): string {
  if (seen.has(part)) return "";
  seen.add(part);
  return part.map((item) => (typeof item === "string" ? item : textOf(item, seen))).join("");
}

/** A variable's name, its stride, and its declaration without a number. */
export type Resource = readonly [string, number, string];

export function link(name: string, file: Part, ...resources: Resource[]): Shader {
  const header = resources.map(([, , declaration], i) => `@group(0)@binding(${i})${declaration}`);
  const typeOf = (declaration: string): Binding["type"] =>
    declaration.includes("uniform") ? "uniform" : declaration.includes("read_write") ? "storage" : "read-only-storage";
  const bindings = resources.map(([variable, stride, declaration]) => ({
    name: variable,
    stride,
    type: typeOf(declaration),
  }));
  return { name, code: header.join("") + textOf(file, new Set()), bindings };
}

export interface Struct {
  /** In bytes. */
  readonly size: number;
  /** The byte offset of each member. Nested members have dotted names. */
  readonly offsets: Readonly<Record<string, number | undefined>>;
  /** The members that hold integers. */
  readonly integers: readonly string[];
}

export type Structs = Readonly<Record<string, Struct | undefined>>;
