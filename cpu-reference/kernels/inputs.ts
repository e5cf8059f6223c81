import type { Values } from "../../model/attribute.ts";
import type { KernelSpec } from "../../model/kernel.ts";
import { layoutOf, ReadOnlyWrite, viewOf } from "./read-only.ts";

/** A typed array cannot refuse a write. One of up to so many numbers is compared with its original, in about 10 µs. */
const MAX_CHECKED_LENGTH = 1 << 14;

const wordsOf = ({ buffer }: Values): Int32Array => new Int32Array(buffer);

/** A kernel's `params`, `time` and `buffers`, which it can only read. */
export class KernelInputs {
  readonly params: object;
  readonly time: object;
  buffers: object = {};
  private readonly paramCells: Float64Array;
  private readonly timeCells = new Float64Array(2);
  private given: KernelSpec["buffers"] | undefined;
  /** The bits of each array that is checked, and of the copy that the kernel has. */
  private checked: { readonly name: string; readonly original: Int32Array; readonly shown: Int32Array }[] = [];

  constructor(private readonly spec: KernelSpec) {
    const members = Object.entries(spec.params).map(([name, value]) => ({
      name,
      width: typeof value === "object" ? 2 : 1,
    }));
    this.paramCells = new Float64Array(2 * members.length);
    this.params = viewOf("params", this.paramCells, layoutOf("params", this.paramCells, members));
    this.time = viewOf("time", this.timeCells, { dt: 0, step: 1 });
  }

  /** Before each run of the kernel. */
  update(dt: number, step: number): void {
    const { params, buffers } = this.spec;
    this.timeCells.set([dt, step]);
    this.paramCells.set(
      Object.values(params).flatMap((value) => (typeof value === "object" ? [value.x, value.y] : value)),
    );
    if (buffers === this.given) return;
    this.given = buffers;
    this.checked = [];
    const layout = Object.entries(buffers).map(
      ([name, { data }]) => [name, { object: this.lend(name, data) }] as const,
    );
    this.buffers = viewOf("buffers", this.paramCells, Object.fromEntries(layout));
  }

  /** After each run: undoes what the kernel has written to its arrays, and throws if that is anything. */
  assertUnwritten(): void {
    let written: string | undefined;
    for (const { name, original, shown } of this.checked) {
      let i = 0;
      while (i < original.length && shown[i] === original[i]) i++;
      if (i === original.length) continue;
      shown.set(original);
      written ??= `buffers.${name}[${i}]`;
    }
    if (written) throw new ReadOnlyWrite(written);
  }

  private lend(name: string, data: Values): Values {
    if (data.length > MAX_CHECKED_LENGTH) return data;
    const copy = data.slice();
    this.checked.push({ name, original: wordsOf(data), shown: wordsOf(copy) });
    return copy;
  }
}
