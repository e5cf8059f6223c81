import type { Column, Columns } from "../../model/columns.ts";
import type { Structs } from "../../shaders/shader.ts";
import type { Vec2 } from "../input/vec2.ts";

export const WORD_BYTES = 4;

/** A WGSL struct's size and its members' offsets, in 32-bit words. */
export type Layout<Member extends string> = Readonly<Record<Member, number>> & { readonly words: number };

/** Looks up the named members of a struct, as the shader linker measured it. */
export function layoutOf<const Member extends string>(
  structs: Structs,
  name: string,
  members: Member[],
): Layout<Member> {
  const inWords = (bytes: number | undefined, what: string): number => {
    if (bytes === undefined) throw new Error(`WGSL defines no ${what}`);
    return bytes / WORD_BYTES;
  };
  const offsets = members.map((member) => [member, inWords(structs[name]?.offsets[member], `${name}.${member}`)]);
  return { ...Object.fromEntries(offsets), words: inWords(structs[name]?.size, name) } as Layout<Member>;
}

/** One block of memory, seen as each of WGSL's scalar types. */
export class Words {
  readonly f32: Float32Array<ArrayBuffer>;
  readonly u32: Uint32Array<ArrayBuffer>;
  readonly i32: Int32Array<ArrayBuffer>;

  constructor(readonly buffer: ArrayBuffer) {
    this.f32 = new Float32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.i32 = new Int32Array(buffer);
  }

  static allocate(words: number): Words {
    return new Words(new ArrayBuffer(words * WORD_BYTES));
  }

  /** Writes a point as the whole cell and the offset from it that WGSL's `Pose` keeps. */
  writePoint(cellAt: number, offsetAt: number, x: number, y: number): void {
    this.f32[offsetAt] = x - (this.i32[cellAt] = Math.round(x));
    this.f32[offsetAt + 1] = y - (this.i32[cellAt + 1] = Math.round(y));
  }
}

/** Makes a function that copies each column of a row to the member of its name in a struct, at any depth. */
export function rowCopier(
  structs: Structs,
  name: string,
  columns: Columns,
): (rows: Float64Array, row: number, words: Words, at: number) => void {
  // Each list alternates a member's offset and its field.
  const [floatRoutes, integerRoutes]: number[][] = [[], []];
  for (const [member, bytes] of Object.entries(structs[name]!.offsets)) {
    const column = columns[member.split(".").at(-1)!] as Column | undefined;
    for (let i = 0; column && i < (column.width ?? 1); i++)
      (column.range.isWhole ? integerRoutes : floatRoutes).push(bytes! / WORD_BYTES + i, column.field + i);
  }
  return (rows, row, { f32, u32 }, at) => {
    for (let i = 0; i < floatRoutes.length; i += 2) f32[at + floatRoutes[i]] = rows[row + floatRoutes[i + 1]];
    for (let i = 0; i < integerRoutes.length; i += 2) u32[at + integerRoutes[i]] = rows[row + integerRoutes[i + 1]];
  };
}

/** Makes a function that fills a struct from an object, by its members' names. A vector is given as an array. */
export function structPacker(structs: Structs, name: string): (values: object) => Words {
  const { size, offsets, integers } = structs[name]!;
  const members = Object.keys(offsets).map(
    (key) => [key, key.split("."), integers.includes(key) ? "u32" : "f32"] as const,
  );
  return (values) => {
    const words = Words.allocate(size / WORD_BYTES);
    for (const [key, path, type] of members) {
      const value = path.reduce<unknown>((owner, part) => (owner as Record<string, unknown>)[part], values);
      if (value === undefined) throw new Error(`Nothing gives ${name}.${key}`);
      if (Array.isArray(value)) words[type].set(value, offsets[key]! / WORD_BYTES);
      else words[type][offsets[key]! / WORD_BYTES] = Number(value);
    }
    return words;
  };
}

/** A point as the members `cell` and `offset` of a struct. */
export function splitPoint({ x, y }: Vec2): { cell: number[]; offset: number[] } {
  return { cell: [Math.round(x), Math.round(y)], offset: [x - Math.round(x), y - Math.round(y)] };
}
