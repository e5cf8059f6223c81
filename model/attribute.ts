import { withRoom } from "./math/grow.ts";
import type { SlotSet } from "./slot-set.ts";

/** Each type of WGSL that a program's data may have: the array that holds it, and how many numbers one value is. */
export const VALUE_TYPES = {
  f32: { Array: Float32Array, width: 1 },
  i32: { Array: Int32Array, width: 1 },
  u32: { Array: Uint32Array, width: 1 },
  vec2f: { Array: Float32Array, width: 2 },
  vec4f: { Array: Float32Array, width: 4 },
} as const;

export type ValueType = keyof typeof VALUE_TYPES;
export type Values = Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

/** A program's own column of the bodies. In a GPU world `values` has only what the host has written. */
export class AttributeColumn {
  readonly width: number;
  values: Values;
  /** In a GPU world: the slots that have yet to go up. */
  written: SlotSet | undefined;

  constructor(
    readonly name: string,
    readonly type: ValueType,
    public initial: ArrayLike<number>,
  ) {
    this.width = VALUE_TYPES[type].width;
    this.values = new VALUE_TYPES[type].Array(0);
  }

  /** Gives a body the value that starts at `from`, or else the initial one. */
  write(slot: number, values = this.initial, from = 0): void {
    const { width } = this;
    this.values = withRoom(this.values, (slot + 1) * width);
    for (let i = 0; i < width; i++) this.values[slot * width + i] = values[from + i];
    this.written?.add(slot);
  }

  /** Gives each of the first `count` bodies its own value, or with no list the initial one. */
  fill(count: number, values?: Values): void {
    this.values = withRoom(this.values, count * this.width);
    if (values) this.values.set(values);
    for (let slot = 0; slot < count && (!values || this.written); slot++)
      this.write(slot, values, values && slot * this.width);
  }

  /** The values at some places of an array like its own, end to end. */
  gather(values: Values, places: ArrayLike<number>): Values {
    const { width } = this;
    const gathered = new VALUE_TYPES[this.type].Array(places.length * width);
    for (let i = 0; i < gathered.length; i++) gathered[i] = values[places[(i / width) | 0] * width + (i % width)];
    return gathered;
  }
}
