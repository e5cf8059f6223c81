import { ScreeError } from "../error.ts";
import { type BufferName, BUFFERS, type BufferSpec, type Dimension } from "./buffer-table.ts";
import { Usage } from "./flags.ts";
import { KERNELS } from "./kernels.ts";

const MIN_CAPACITY = 64;
const GROWTH = 1.5;
/** Pairs and contacts are most of a world's memory, so once there are many they grow by less. */
const THRIFTY_GROWTH = 1.125;
const MANY = 1 << 15;

const SPECS = Object.entries(BUFFERS) as [BufferName, BufferSpec][];
const STRIDES = new Map(
  Object.values(KERNELS).flatMap(({ bindings }) => bindings.map(({ name, stride }) => [name, stride])),
);

/** Bytes per element of a buffer. */
export function strideOf(name: BufferName): number {
  return STRIDES.get(name)!;
}

function sizeOf(name: BufferName, spec: BufferSpec, capacity: number): number {
  return (spec.length?.(capacity) ?? capacity) * strideOf(name);
}

/** A world's buffers. They only grow, each group by itself. */
export class Buffers {
  readonly capacities: Record<Dimension, number> = {
    bodies: 0,
    colliders: 0,
    vertices: 0,
    joints: 0,
    pairs: 0,
    contacts: 0,
    edits: 0,
    "joint edits": 0,
    fields: 0,
    reports: 0,
    "listed contacts": 0,
    rays: 0,
    world: 0,
  };
  /** Goes up whenever buffers are replaced. */
  generation = 0;
  private readonly buffers = new Map<BufferName, GPUBuffer>();
  private readonly maxBytes: number;

  constructor(
    private readonly device: GPUDevice,
    private readonly onFailure: (error: ScreeError) => void,
  ) {
    this.maxBytes = Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize);
    for (const dimension of Object.keys(this.capacities) as Dimension[]) {
      this.resize(dimension, dimension === "world" ? 1 : MIN_CAPACITY);
    }
  }

  get(name: BufferName): GPUBuffer {
    return this.buffers.get(name)!;
  }

  write(name: BufferName, data: Uint32Array<ArrayBuffer>, offset = 0): void {
    this.device.queue.writeBuffer(this.get(name), offset, data);
  }

  /** Throws unless the device's limits leave room for `count` of something. */
  assertFits(dimension: Dimension, count: number): void {
    if (count <= this.capacities[dimension] || this.fits(dimension, count)) return;
    throw new ScreeError(
      "limit-exceeded",
      `The world needs room for ${count} ${dimension}, but the device's maxStorageBufferBindingSize of ` +
        `${this.maxBytes} bytes holds ${this.largestFit(dimension, count)}. Use a device with higher limits, ` +
        "or fewer or less crowded bodies.",
    );
  }

  /** Makes room for `count` of something, or for as many as the device's limits allow. */
  grow(dimension: Dimension, count: number): void {
    const current = this.capacities[dimension];
    if (count <= current || !this.fits(dimension, current + 1)) return;
    const growth = (dimension === "pairs" || dimension === "contacts") && current > MANY ? THRIFTY_GROWTH : GROWTH;
    this.resize(dimension, this.largestFit(dimension, Math.ceil(Math.max(count, growth * current))));
  }

  destroy(): void {
    for (const buffer of this.buffers.values()) buffer.destroy();
  }

  fits(dimension: Dimension, capacity: number): boolean {
    return SPECS.every(([name, spec]) => spec.per !== dimension || sizeOf(name, spec, capacity) <= this.maxBytes);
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

  private resize(dimension: Dimension, capacity: number): void {
    const { device } = this;
    const encoder = device.createCommandEncoder();
    const replaced: GPUBuffer[] = [];
    device.pushErrorScope("out-of-memory");
    for (const [name, spec] of SPECS) {
      if (spec.per !== dimension) continue;
      const usage = Usage.Storage | Usage.CopySource | Usage.CopyTarget | (spec.usage ?? 0);
      const buffer = device.createBuffer({ label: name, size: sizeOf(name, spec, capacity), usage });
      const former = this.buffers.get(name);
      if (former && spec.kept) encoder.copyBufferToBuffer(former, 0, buffer, 0, former.size);
      if (former && spec.ringAt) {
        const ringBytes = this.capacities[dimension] * strideOf(name);
        encoder.copyBufferToBuffer(former, 0, buffer, 0, spec.ringAt);
        for (let at = spec.ringAt; at + ringBytes <= buffer.size; at += ringBytes) {
          encoder.copyBufferToBuffer(former, spec.ringAt, buffer, at, ringBytes);
        }
      }
      if (former) replaced.push(former);
      this.buffers.set(name, buffer);
    }
    device.popErrorScope().then(
      (error) => {
        const message = `The GPU has no memory for ${capacity} ${dimension}. Use fewer bodies.`;
        if (error) this.onFailure(new ScreeError("limit-exceeded", message, { cause: error }));
      },
      // Only a lost device rejects, and that is reported elsewhere.
      () => {},
    );
    device.queue.submit([encoder.finish()]);
    for (const buffer of replaced) buffer.destroy();
    this.capacities[dimension] = capacity;
    this.generation++;
  }
}
