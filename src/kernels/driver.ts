import type { AttributeColumn, Values } from "../../model/attribute.ts";
import type { KernelSpec } from "../../model/kernel.ts";
import type { Passes } from "../../model/step-plan.ts";

/** What a kernel's buffer may hold. */
export type BufferData = Values | GPUBuffer;

export interface KernelRecord extends KernelSpec<BufferData> {
  readonly wgsl: string | undefined;
  readonly js: ((scope: never) => void) | undefined;
  isEnabled: boolean;
}

/** The attributes that "beforeStep" kernels may write, which a refused step has to put back. */
export const attributesWrittenEarly = (kernels: readonly KernelRecord[]): AttributeColumn[] => [
  ...new Set(kernels.flatMap(({ stage, attributes }) => (stage === "beforeStep" ? attributes : []))),
];

/** What runs a world's kernels on its back end. */
export interface KernelDriver {
  /** Rejects if the kernel cannot run here. `name` is that of its options. */
  add(kernel: KernelRecord, name: string): Promise<void>;
  remove(kernel: KernelRecord): void;
  /** Throws unless a kernel here can read this. */
  checkBuffer(data: BufferData, name: string): void;
  /** Whether a kernel may read the loads, which must then be measured. */
  readsLoads(kernel: KernelRecord): boolean;
  /** The part that some kernels, in creation order, take in the coming step. */
  passesOf(kernels: readonly KernelRecord[], dt: number, allowsSleep: boolean): Passes;
}
