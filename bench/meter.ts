import { quietly } from "../checks/quietly.ts";
import { MAP_READ, Usage } from "../src/gpu/flags.ts";

const MAX_TIMESTAMPS = 1024;

/**
 * Counts what is asked of a device by wrapping its methods. The work itself runs as ever, so the
 * figures are WebGPU's view of the engine, and not the engine's word for it.
 */
export class Meter {
  dispatches = 0;
  uploadedBytes = 0;
  /** Mapped for reading. */
  readBytes = 0;
  /** In buffers that have not been destroyed. */
  liveBytes = 0;
  private timing: { queries: GPUQuerySet; labels: string[] } | undefined;

  constructor(readonly device: GPUDevice) {
    const writeBuffer = device.queue.writeBuffer.bind(device.queue);
    device.queue.writeBuffer = (buffer, offset, data, ...range: number[]): undefined => {
      this.uploadedBytes += data.byteLength;
      writeBuffer(buffer, offset, data, ...range);
    };

    const createBuffer = device.createBuffer.bind(device);
    device.createBuffer = (descriptor) => {
      const buffer = createBuffer(descriptor);
      const destroy = buffer.destroy.bind(buffer);
      this.liveBytes += descriptor.size;
      if (descriptor.mappedAtCreation) this.uploadedBytes += descriptor.size;
      const mapAsync = buffer.mapAsync.bind(buffer);
      buffer.mapAsync = (mode, offset = 0, size = descriptor.size - offset) => {
        this.readBytes += size;
        return mapAsync(mode, offset, size);
      };
      buffer.destroy = () => {
        this.liveBytes -= descriptor.size;
        return destroy();
      };
      return buffer;
    };

    const createCommandEncoder = device.createCommandEncoder.bind(device);
    device.createCommandEncoder = (descriptor) => {
      const encoder = createCommandEncoder(descriptor);
      const begin = encoder.beginComputePass.bind(encoder);
      encoder.beginComputePass = (pass) =>
        this.watch(begin({ ...pass, timestampWrites: this.stamp(pass?.label) ?? pass?.timestampWrites }));
      return encoder;
    };
  }

  /** The device's time in each labelled compute pass that `work` submits, ms. Empty if it has no timestamps. */
  async timePasses(work: () => void): Promise<Record<string, number>> {
    const { device } = this;
    if (!device.features.has("timestamp-query")) return {};
    const queries = device.createQuerySet({ type: "timestamp", count: MAX_TIMESTAMPS });
    const labels: string[] = [];
    this.timing = { queries, labels };
    work();
    this.timing = undefined;

    const size = MAX_TIMESTAMPS * BigUint64Array.BYTES_PER_ELEMENT;
    const resolved = device.createBuffer({ size, usage: Usage.QueryResolve | Usage.CopySource });
    const staging = device.createBuffer({ size, usage: Usage.MapRead | Usage.CopyTarget });
    const encoder = device.createCommandEncoder();
    encoder.resolveQuerySet(queries, 0, 2 * labels.length, resolved, 0);
    encoder.copyBufferToBuffer(resolved, 0, staging, 0, size);
    device.queue.submit([encoder.finish()]);
    await quietly(staging.mapAsync(MAP_READ));
    const nanoseconds = new BigUint64Array(staging.getMappedRange());
    const times: Record<string, number> = {};
    labels.forEach((label, i) => {
      times[label] = (times[label] ?? 0) + Number(nanoseconds[2 * i + 1] - nanoseconds[2 * i]) / 1e6;
    });
    for (const resource of [queries, resolved, staging]) resource.destroy();
    return times;
  }

  private stamp(label = ""): GPUComputePassTimestampWrites | undefined {
    if (!this.timing) return undefined;
    const first = 2 * (this.timing.labels.push(label) - 1);
    return { querySet: this.timing.queries, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 };
  }

  private watch(pass: GPUComputePassEncoder): GPUComputePassEncoder {
    const direct = pass.dispatchWorkgroups.bind(pass);
    const indirect = pass.dispatchWorkgroupsIndirect.bind(pass);
    pass.dispatchWorkgroups = (...counts) => {
      this.dispatches++;
      return direct(...counts);
    };
    pass.dispatchWorkgroupsIndirect = (buffer, offset) => {
      this.dispatches++;
      return indirect(buffer, offset);
    };
    return pass;
  }
}
