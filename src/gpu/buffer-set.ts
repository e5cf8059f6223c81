import { padded } from "../../model/math/grow.ts";
import type { Shader } from "../../shaders/shader.ts";
import { ScreeError } from "../input/error.ts";
import type { ErrorWatch } from "./error-watch.ts";
import { Usage } from "./flags.ts";

const MIN_CAPACITY = 64;
const GROWTH = 1.5;
/** Pairs and contacts are most of a world's memory, so once there are many they grow by less. */
const THRIFTY_GROWTH = 1.125;
const MANY = 1 << 15;

export interface BufferSpec<Dimension extends string> {
  /** What its size follows. A buffer "per world" has one element. */
  readonly per: Dimension;
  /** Elements for a capacity, if not one each. An element's size comes from the WGSL. */
  readonly length?: (capacity: number) => number;
  /** Its contents outlive a step or are read by its reports, and are copied when it grows. */
  readonly kept?: true;
  /** The buffer is a ring after a header of so many bytes. Growth repeats the ring, so each index keeps its entry. */
  readonly ringAt?: number;
  readonly usage?: Usage;
}

/** A run of bytes to read. */
export interface Source {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly bytes: number;
}

/** Bytes per element of each buffer that some kernels bind. */
export function stridesOf(kernels: Readonly<Record<string, Shader>>): ReadonlyMap<string, number> {
  return new Map(Object.values(kernels).flatMap(({ bindings }) => bindings.map(({ name, stride }) => [name, stride])));
}

const owners = new WeakMap<GPUBuffer, BufferSet<string, string>>();

/** The set that made a buffer, if any. The buffer's label is its name there. */
export const ownerOf = (buffer: GPUBuffer): BufferSet<string, string> | undefined => owners.get(buffer);

/** The buffers that were given up for want of memory. Whatever work has used one has had no effect. */
export const discarded = new WeakSet<GPUBuffer>();

/** The buffers of a world, or of a particle system. They only grow, each group by itself. */
export class BufferSet<Name extends string, Dimension extends string> {
  readonly capacities = {} as Record<Dimension, number>;
  /** Goes up whenever buffers are replaced. */
  generation = 0;
  private readonly buffers = new Map<string, GPUBuffer>();
  private readonly specs: [Name, BufferSpec<Dimension>][];
  private readonly maxBytes: number;
  /** How often each group has gone back to its former buffers, for want of memory. */
  private readonly retreats = new Map<Dimension, number>();
  /** For each resize that may yet fail, the buffers that it replaced. */
  private readonly unsettled = new Set<[Name, GPUBuffer][]>();

  constructor(
    private readonly device: GPUDevice,
    private readonly table: Readonly<Record<Name, BufferSpec<Dimension>>>,
    private readonly strides: ReadonlyMap<string, number>,
    private readonly errors: ErrorWatch,
    private readonly onShortage: (error: ScreeError) => void,
  ) {
    this.maxBytes = Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize);
    this.specs = Object.entries(table) as typeof this.specs;
    for (const dimension of new Set(this.specs.map(([, { per }]) => per))) {
      this.resize(dimension, dimension === "world" ? 1 : MIN_CAPACITY);
    }
  }

  /** The buffers, old and new, of each growth that the device has yet to give its verdict on. */
  get doubtful(): GPUBuffer[] {
    return [...this.unsettled].flat().flatMap(([name, former]) => [former, this.get(name)]);
  }

  has(name: string): name is Name {
    return this.buffers.has(name);
  }

  /** Bytes per element. */
  strideOf(name: Name): number {
    return this.strides.get(name)!;
  }

  /** How many of the things that a buffer is for it has room for. */
  capacityOf(name: Name): number {
    return this.capacities[this.table[name].per];
  }

  /** `count` elements of a buffer, or all that it has, to be read. */
  source(name: Name, count: number, first = 0): Source {
    const buffer = this.get(name);
    return { buffer, offset: first * this.strideOf(name), bytes: Math.min(count * this.strideOf(name), buffer.size) };
  }

  get(name: Name): GPUBuffer {
    return this.buffers.get(name)!;
  }

  write(name: Name, data: Uint32Array<ArrayBuffer>, offset = 0): void {
    this.device.queue.writeBuffer(this.get(name), offset, data);
  }

  /** Writes a list of `count` items, and makes room for it first. */
  upload(name: Name, data: Uint32Array<ArrayBuffer>, count: number): void {
    if (this.table[name].per !== "world") this.grow(this.table[name].per, count);
    this.write(name, data);
  }

  /** Throws unless the device's limits leave room for `count` of something. */
  assertFits(dimension: Dimension, count: number): void {
    if (count <= this.capacities[dimension] || this.fits(dimension, count)) return;
    throw new ScreeError(
      "limit-exceeded",
      `The world needs room for ${count} ${dimension}, but the device's maxStorageBufferBindingSize of ` +
        `${this.maxBytes} bytes holds ${this.largestFit(dimension, count)}. Use a device with higher limits, ` +
        "or a smaller or less crowded world.",
    );
  }

  /** Makes room for `count` of something, or for as many as the device's limits allow. */
  grow(dimension: Dimension, count: number): void {
    const current = this.capacities[dimension];
    if (count <= current || !this.fits(dimension, current + 1)) return;
    const growth = (dimension === "pairs" || dimension === "contacts") && current > MANY ? THRIFTY_GROWTH : GROWTH;
    this.resize(dimension, this.largestFit(dimension, Math.ceil(Math.max(padded(count), growth * current))));
  }

  destroy(): void {
    for (const [, buffer] of [...this.buffers, ...[...this.unsettled].flat()]) buffer.destroy();
    this.unsettled.clear();
  }

  fits(dimension: Dimension, capacity: number): boolean {
    return this.specs.every(
      ([name, spec]) => spec.per !== dimension || this.sizeOf(name, spec, capacity) <= this.maxBytes,
    );
  }

  private sizeOf(name: Name, spec: BufferSpec<Dimension>, capacity: number): number {
    return (spec.length?.(capacity) ?? capacity) * this.strideOf(name);
  }

  /** The largest capacity up to `wanted` that the limits allow. */
  private largestFit(dimension: Dimension, wanted: number): number {
    let fitting = this.capacities[dimension];
    for (let beyond = wanted + 1; beyond - fitting > 1;) {
      const middle = Math.floor((fitting + beyond) / 2);
      if (this.fits(dimension, middle)) fitting = middle;
      else beyond = middle;
    }
    return fitting;
  }

  /** Replaces a group's buffers, and adds the former ones to `replaced`. */
  private replace(dimension: Dimension, capacity: number, replaced: [Name, GPUBuffer][]): void {
    const { device } = this;
    const encoder = device.createCommandEncoder();
    for (const [name, spec] of this.specs) {
      if (spec.per !== dimension) continue;
      const usage = Usage.Storage | Usage.CopySource | Usage.CopyTarget | (spec.usage ?? 0);
      const buffer = device.createBuffer({ label: name, size: this.sizeOf(name, spec, capacity), usage });
      const former = this.buffers.get(name);
      if (former && spec.kept) encoder.copyBufferToBuffer(former, 0, buffer, 0, former.size);
      if (former && spec.ringAt) {
        const ringBytes = this.capacities[dimension] * this.strideOf(name);
        encoder.copyBufferToBuffer(former, 0, buffer, 0, spec.ringAt);
        for (let at = spec.ringAt; at + ringBytes <= buffer.size; at += ringBytes) {
          encoder.copyBufferToBuffer(former, spec.ringAt, buffer, at, ringBytes);
        }
      }
      if (former) replaced.push([name, former]);
      this.buffers.set(name, buffer);
      owners.set(buffer, this);
    }
    device.queue.submit([encoder.finish()]);
  }

  private resize(dimension: Dimension, capacity: number): void {
    const replaced: [Name, GPUBuffer][] = [];
    const formerCapacity = this.capacities[dimension];
    const { retreats } = this;
    const retreatCount = retreats.get(dimension);
    const settle = (error: GPUError | null): void => {
      if (!this.unsettled.delete(replaced)) return;
      const retreatsNow = error && retreats.get(dimension) === retreatCount;
      for (const [name, former] of replaced) {
        const spare = retreatsNow ? this.get(name) : former;
        spare.destroy();
        if (error || retreats.get(dimension) !== retreatCount) discarded.add(spare);
        if (retreatsNow) this.buffers.set(name, former);
      }
      if (!retreatsNow) return;
      retreats.set(dimension, (retreatCount ?? 0) + 1);
      this.capacities[dimension] = formerCapacity ?? capacity;
      this.generation++;
      const message = `The GPU has no memory for ${capacity} ${dimension}. Use a smaller world.`;
      this.onShortage(new ScreeError("limit-exceeded", message, { cause: error }));
    };
    // The former buffers are kept until the new ones are known to exist.
    this.unsettled.add(replaced);
    this.errors.allocate(() => this.replace(dimension, capacity, replaced), settle);
    this.capacities[dimension] = capacity;
    this.generation++;
  }
}
