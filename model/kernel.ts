import type { AttributeColumn, Values, ValueType } from "./attribute.ts";
import type { Vec2 } from "./math/vec2.ts";

/** In the order of a step. */
export const STAGES = ["beforeStep", "preSolve", "postSolve", "afterStep"] as const;
export type Stage = (typeof STAGES)[number];

/** An array that a kernel reads. */
export interface InputBuffer<Data = Values> {
  readonly type: ValueType;
  readonly data: Data;
}

/** A program's kernel, checked. A change replaces `params` or `buffers`, so that a step can keep those that it had. */
export interface KernelSpec<Data = Values> {
  /** Its reports have this for their source. */
  readonly source: number;
  readonly stage: Stage;
  readonly mask: number;
  readonly sleeping: boolean;
  readonly attributes: readonly AttributeColumn[];
  readonly counters: readonly string[];
  params: Readonly<Record<string, number | Vec2>>;
  buffers: Readonly<Record<string, InputBuffer<Data>>>;
  /** Its place among the world's live kernels, which gives it random numbers of its own. */
  place: number;
}

export const isContactStage = (stage: Stage): boolean => stage === "preSolve" || stage === "postSolve";

/** A postSolve kernel can add to these. */
export const summableOf = ({ stage, attributes }: Pick<KernelSpec, "stage" | "attributes">): AttributeColumn[] =>
  attributes.filter(({ type }) => stage === "postSolve" && (type === "i32" || type === "u32"));

/** O'Neill's PCG, as the hash that Jarzynski and Olano recommend ("Hash Functions for GPU Rendering", 2020). */
export function scramble(value: number): number {
  const state = (Math.imul(value, 747796405) + 2891336453) | 0;
  const word = Math.imul((state >>> ((state >>> 28) + 4)) ^ state, 277803737);
  return ((word >>> 22) ^ word) | 0;
}

/** What a kernel's random numbers start from in a step, before the indices are mixed in. */
export const seedOf = ({ place }: Pick<KernelSpec, "place">, step: number): number => scramble(scramble(step) + place);
