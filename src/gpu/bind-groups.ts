import { BORROWED, FLIPPED } from "./buffer-table.ts";
import { WORD_BYTES } from "./layout.ts";
import type { Pipeline } from "./pipelines.ts";

/** Buffers by name. `generation` goes up whenever one is replaced. */
export interface BufferSource {
  readonly generation: number;
  has(name: string): boolean;
  get(name: string): GPUBuffer;
}

/** Some buffers that are never replaced. */
export function sourceOf(buffers: Readonly<Record<string, GPUBuffer>>): BufferSource {
  return { generation: 0, has: (name) => name in buffers, get: (name) => buffers[name] };
}

export interface BindGroup {
  readonly group: GPUBindGroup;
  readonly buffers: readonly GPUBuffer[];
}

/** Binds each variable of a kernel to the buffer of its name, in the first set that has one. */
export class BindGroups {
  /** Plain, then flipped. */
  private readonly caches = [new Map<Pipeline, BindGroup>(), new Map<Pipeline, BindGroup>()];
  private generation = -1;

  constructor(
    private readonly device: GPUDevice,
    private readonly argumentTable: GPUBuffer,
    private readonly sets: readonly BufferSource[],
  ) {}

  get(kernel: Pipeline, isFlipped: boolean): BindGroup {
    let generation = 0;
    for (const set of this.sets) generation += set.generation;
    if (generation !== this.generation) this.clear();
    this.generation = generation;
    const cache = this.caches[Number(isFlipped)];
    if (!cache.has(kernel)) {
      const entries = kernel.shader.bindings.map(({ name }, binding) => ({
        binding,
        resource: this.resourceFor((isFlipped && FLIPPED[name]) || name),
      }));
      const group = this.device.createBindGroup({ layout: kernel.layout, entries });
      cache.set(kernel, { group, buffers: entries.map(({ resource }) => resource.buffer) });
    }
    return cache.get(kernel)!;
  }

  /** A bind group holds driver memory until it is collected, and a program may keep a destroyed world. */
  clear(): void {
    for (const cache of this.caches) cache.clear();
  }

  private resourceFor(name: string): GPUBufferBinding {
    if (name === "argument") return { buffer: this.argumentTable, size: 4 * WORD_BYTES };
    const owner = this.sets.find((set) => set.has(name));
    return owner ? { buffer: owner.get(name) } : this.resourceFor(BORROWED[name]!);
  }
}
