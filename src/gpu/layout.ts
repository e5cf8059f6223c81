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

  /** Writes a coordinate as the whole cell and the offset from it that WGSL's `Pose` keeps. */
  writeCoordinate(cellAt: number, offsetAt: number, value: number): void {
    const cell = Math.round(value);
    this.i32[cellAt] = cell;
    this.f32[offsetAt] = value - cell;
  }
}
