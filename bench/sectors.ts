// Counts the bytes that kernels move, by rewriting their WGSL on its way to the device. So it serves any commit.

import { ArrayInfo, StructInfo, type VariableInfo, WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";
import { quietly } from "../checks/quietly.ts";
import { COMPUTE_STAGE, MAP_READ, Usage } from "../src/gpu/flags.ts";

/** What a GPU fetches from its memory at least, bytes. */
const SECTOR = 32;
/** Each binding has a bit for each sector of 128 MB that is read, and then one for each that is written. */
const MAP_WORDS = 2 ** 27 / SECTOR / 32;
const BINDINGS = 8;
const MAX_STAGES = 64;
const TALLY_WORDS = 64;

const MARKS = "@group(1) @binding(0) var<storage, read_write> sectorMarks: array<atomic<u32>>;";
const MARKER = `${MARKS}
  fn markSectors(index: u32, maps: vec2u, stride: u32, offset: u32, size: u32) -> u32 {
    for (var map = maps.x; map <= maps.y; map++) {
      let start = index * stride + offset;
      for (var sector = start / ${SECTOR}; sector <= (start + size - 1) / ${SECTOR}; sector++) {
        atomicOr(&sectorMarks[map * ${MAP_WORDS} + sector / 32 % ${MAP_WORDS}], 1u << (sector % 32));
      }
    }
    return index;
  }`;
/** Adds the marks to the stage's totals, read and written, and clears them. */
const TALLY = `${MARKS}
  @group(0) @binding(0) var<storage, read_write> totals: array<atomic<u32>, 2>;
  @compute @workgroup_size(64)
  fn main(@builtin(global_invocation_id) thread: vec3u) {
    var count = 0u;
    for (var i = thread.x * ${TALLY_WORDS}; i < (thread.x + 1) * ${TALLY_WORDS}; i++) {
      let marks = atomicLoad(&sectorMarks[i]);
      if marks != 0 { count += countOneBits(marks); atomicStore(&sectorMarks[i], 0u); }
    }
    if count != 0 { atomicAdd(&totals[thread.x * ${TALLY_WORDS} / ${MAP_WORDS} % 2], count); }
  }`;

/** The place just after the bracket that closes the one before `start`. */
function endOfIndex(code: string, start: number): number {
  let end = start;
  for (let depth = 1; depth > 0; end++) depth += Number(code[end] === "[") - Number(code[end] === "]");
  return end;
}

/** The runtime-sized array that a buffer is or ends in, the text that leads to it, and where it starts in bytes. */
function arrayOf({ name, type }: VariableInfo): { path: string; array: ArrayInfo; start: number } | undefined {
  if (type instanceof ArrayInfo) return { path: name, array: type, start: 0 };
  const last = type instanceof StructInfo ? type.members.at(-1) : undefined;
  return last?.type instanceof ArrayInfo
    ? { path: `${name}\\.${last.name}`, array: last.type, start: last.offset }
    : undefined;
}

/** Makes each access to an element of a storage array mark its sectors: those of the member that it names, or all. */
export function withMarks(code: string): string {
  const declarations = code.match(/struct \w+\s*\{[^}]*\}|@group[^;]*var<storage[^;]*;/g) ?? [];
  const constants = code.match(/\bconst \w+\s*=\s*[\d\s+*u]+;/g) ?? [];
  let marked = code;
  new WgslReflect([...constants, ...declarations].join("\n")).storage.forEach((variable, binding) => {
    const { path, array: type, start: header = 0 } = arrayOf(variable) ?? {};
    if (!type) return;
    // From the last to the first, so that one within the index of another is done first.
    for (const match of [...marked.matchAll(new RegExp(`(?<![.\\w])${path}\\[`, "g"))].reverse()) {
      const start = match.index + match[0].length;
      const end = endOfIndex(marked, start);
      const [, member, operator] = /^(?:\.(\w+))?(?:\.\w+|\[[^\]]*\])*\s*(=(?!=)|[-+*|&^]=|\+\+)?/.exec(
        marked.slice(end),
      )!;
      const [, atomic, pointer] = /(?:atomic(\w+)\(\s*)?(&)?$/.exec(
        marked.slice(match.index - 24, match.index).replace(/&&$/, ""),
      )!;
      const isPointer = pointer && /[(=,]\s*&$/.test(marked.slice(match.index - 4, match.index));
      const writes = operator !== undefined || (isPointer && variable.access === "read_write" && atomic !== "Load");
      const reads = operator !== "=" && atomic !== "Store";
      const part =
        type.format instanceof StructInfo ? type.format.members.find((one) => one.name === member) : undefined;
      const maps = `vec2u(${2 * binding + Number(!reads)},${2 * binding + Number(Boolean(writes))})`;
      const [index, offset] = [`u32(${marked.slice(start, end - 1)})`, header + (part?.offset ?? 0)];
      const mark = (from: number, to: number, extent: string): string =>
        `${marked.slice(0, from)}markSectors(u32(${marked.slice(from, to - 1)}),${maps},${extent})${marked.slice(to - 1)}`;
      // A member that is an array, as in a tile, counts by its element.
      const inner = end + `.${member}[`.length;
      marked =
        part?.type instanceof ArrayInfo && marked[inner - 1] === "["
          ? mark(
              inner,
              endOfIndex(marked, inner),
              `${part.type.stride},${index}*${type.stride}+${offset},${part.type.stride}`,
            )
          : mark(start, end, `${type.stride},${offset},${part?.size ?? type.stride}`);
    }
  });
  return marked + MARKER;
}

/**
 * Counts the sectors of storage arrays that each dispatch reads and writes, each once. That is the traffic of a GPU whose
 * cache serves one dispatch and keeps nothing for the next, as it is in a world much larger than the cache.
 */
export class SectorMeter {
  private readonly totals: GPUBuffer;
  private stages: string[] = [];

  /** The device must allow one storage buffer more than usual. It is good for nothing else after this. */
  constructor(readonly device: GPUDevice) {
    const words = 2 * BINDINGS * MAP_WORDS;
    const marks = device.createBuffer({ size: 4 * words, usage: Usage.Storage });
    this.totals = device.createBuffer({
      size: 256 * MAX_STAGES,
      usage: Usage.Storage | Usage.CopySource | Usage.CopyTarget,
    });
    const [totalsLayout, marksLayout] = [true, false].map((hasDynamicOffset) =>
      device.createBindGroupLayout({
        entries: [{ binding: 0, visibility: COMPUTE_STAGE, buffer: { type: "storage", hasDynamicOffset } }],
      }),
    );
    const groupOf = (layout: GPUBindGroupLayout, resource: GPUBufferBinding) =>
      device.createBindGroup({ layout, entries: [{ binding: 0, resource }] });
    const [totalsGroup, marksGroup] = [
      groupOf(totalsLayout, { buffer: this.totals, size: 8 }),
      groupOf(marksLayout, { buffer: marks }),
    ];
    const tally = device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [totalsLayout, marksLayout] }),
      compute: { module: device.createShaderModule({ code: TALLY }) },
    });

    const createModule = device.createShaderModule.bind(device);
    device.createShaderModule = (descriptor) => createModule({ ...descriptor, code: withMarks(descriptor.code) });
    const createLayout = device.createPipelineLayout.bind(device);
    device.createPipelineLayout = ({ bindGroupLayouts }) =>
      createLayout({ bindGroupLayouts: [...bindGroupLayouts, marksLayout] });
    const createEncoder = device.createCommandEncoder.bind(device);
    device.createCommandEncoder = (descriptor) => {
      const encoder = createEncoder(descriptor);
      const begin = encoder.beginComputePass.bind(encoder);
      encoder.beginComputePass = (passDescriptor) => {
        const pass = begin(passDescriptor);
        const label = passDescriptor?.label ?? "";
        if (!this.stages.includes(label)) this.stages.push(label);
        const [setPipeline, dispatch] = [pass.setPipeline.bind(pass), pass.dispatchWorkgroups.bind(pass)];
        let current: GPUComputePipeline;
        pass.setBindGroup(1, marksGroup);
        pass.setPipeline = (pipeline) => setPipeline((current = pipeline));
        pass.dispatchWorkgroups = (...counts) => {
          dispatch(...counts);
          setPipeline(tally);
          pass.setBindGroup(0, totalsGroup, [256 * this.stages.indexOf(label)]);
          dispatch(words / TALLY_WORDS / 64);
          return setPipeline(current);
        };
        return pass;
      };
      return encoder;
    };
  }

  /** The bytes that each labelled compute pass of `work` reads, and writes. */
  async count(work: () => void): Promise<Record<string, { read: number; written: number }>> {
    const { device, totals } = this;
    device.queue.writeBuffer(totals, 0, new Uint8Array(totals.size));
    this.stages = [];
    work();
    const staging = device.createBuffer({ size: totals.size, usage: Usage.MapRead | Usage.CopyTarget });
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(totals, 0, staging, 0, totals.size);
    device.queue.submit([encoder.finish()]);
    await quietly(staging.mapAsync(MAP_READ));
    const sectors = new Uint32Array(staging.getMappedRange().slice(0));
    staging.destroy();
    return Object.fromEntries(
      this.stages.map((stage, i) => [stage, { read: SECTOR * sectors[64 * i], written: SECTOR * sectors[64 * i + 1] }]),
    );
  }
}
