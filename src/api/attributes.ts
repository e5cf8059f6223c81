import type { Vec2 } from "../input/vec2.ts";

export type AttributeType = "f32" | "i32" | "u32" | "vec2f" | "vec4f";

/** A number, or a vector as an object or as a list of its components. */
export type AttributeValue = number | Vec2 | (Vec2 & { readonly z: number; readonly w: number }) | ArrayLike<number>;

export interface AttributeOptions<Type extends AttributeType = AttributeType> {
  /** Default "f32". */
  type?: Type;
  /** What each body has until it is set. Default zero. */
  initial?: AttributeValue;
}

/** A value for each body, by `body.index`, that kernels can read and write. Snapshots hold it. */
export interface Attribute<Type extends AttributeType = AttributeType, Name extends string = string> {
  readonly name: Name;
  readonly type: Type;
  readonly destroyed: boolean;
  /** On the GPU, its values as an `array` of its type, at the latest step. It is replaced when the world grows. */
  readonly buffer: GPUBuffer | undefined;
  /** Gives one value, or a list with one for each, to the bodies at `indices`, or else to every slot. It wakes none. */
  set(values: AttributeValue, indices?: ArrayLike<number>): void;
  /** The values at `indices`, or else of every slot, as of the call. A vector is its components in turn. */
  read(
    indices?: ArrayLike<number>,
  ): Promise<Type extends "i32" ? Int32Array : Type extends "u32" ? Uint32Array : Float32Array>;
  /** It throws while a kernel uses the attribute. A second call does nothing. */
  destroy(): void;
}
