import type { Structs } from "../../shaders/shader.ts";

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

/** The field of a table's row that each member copies. A vector takes that field and the next. */
type Columns = Readonly<Record<string, number>>;

/** Makes a function that copies a row of a model's table into a struct. */
export function rowCopier(
  structs: Structs,
  name: string,
  { floats = {}, vectors = {}, integers = {} }: { floats?: Columns; vectors?: Columns; integers?: Columns },
): (rows: Float64Array, row: number, words: Words, at: number) => void {
  // Each list alternates a member's offset and its field.
  const routes = (columns: Columns, component = 0): number[] =>
    Object.entries(columns).flatMap(([member, field]) => [
      layoutOf(structs, name, [member])[member] + component,
      field + component,
    ]);
  const floatRoutes = [...routes(floats), ...routes(vectors), ...routes(vectors, 1)];
  const integerRoutes = routes(integers);
  return (rows, row, { f32, u32 }, at) => {
    for (let i = 0; i < floatRoutes.length; i += 2) f32[at + floatRoutes[i]] = rows[row + floatRoutes[i + 1]];
    for (let i = 0; i < integerRoutes.length; i += 2) u32[at + integerRoutes[i]] = rows[row + integerRoutes[i + 1]];
  };
}
