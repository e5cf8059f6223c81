export interface Binding {
  /** The variable's name, which is also the name of the buffer that the host binds to it. */
  readonly name: string;
  readonly type: "uniform" | "storage" | "read-only-storage";
  /** Bytes per element of the array that the variable is or ends in; else its whole size. */
  readonly stride: number;
  /** In WGSL, without its number. */
  readonly declaration: string;
}

/** A linked WGSL module. Its bindings are in group 0, numbered as they are listed. */
export interface Shader {
  readonly name: string;
  readonly code: string;
  readonly bindings: readonly Binding[];
}

export function link(name: string, bindings: readonly Binding[], body: string): Shader {
  const header = bindings.map(({ declaration }, i) => `@group(0)@binding(${i})${declaration}`);
  return { name, code: header.join("") + body, bindings };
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
