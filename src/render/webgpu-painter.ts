import { SLEEP_SHADE } from "../../shaders/constants.ts";
import jointShader from "../../shaders/render/joints.wgsl";
import overlayShader from "../../shaders/render/overlays.wgsl";
import shapeShader from "../../shaders/render/shapes.wgsl";
import structs from "../../shaders/render/shapes.wgsl?structs";
import type { Shader } from "../../shaders/shader.ts";
import type { BufferName } from "../gpu/buffer-table.ts";
import { assertLimits } from "../gpu/device.ts";
import { ErrorWatch } from "../gpu/error-watch.ts";
import { Usage } from "../gpu/flags.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { splitPoint, structPacker, WORD_BYTES } from "../gpu/layout.ts";
import { bindGroupOf, OVER, renderPipeline } from "../gpu/render-pipeline.ts";
import { pairBuffersAfter } from "../gpu/state-layouts.ts";
import type { ScreeError } from "../input/error.ts";
import type { Registry } from "../world/registry.ts";
import {
  BACKGROUND,
  type Canvas,
  channelsOf,
  contextTaken,
  type Frame,
  JOINT_COLOR,
  LINE_COLORS,
  type Painter,
  PALETTE,
  RAMP,
} from "./painter.ts";

const packView = structPacker(structs, "View");

/** Compatibility mode allows none. */
const VERTEX_STORAGE_BUFFERS = 5;

const rgbaOf = (color: number): number[] => [...channelsOf(color), 255].map((channel) => channel / 255);
const COLORS = {
  palette: PALETTE.flatMap(rgbaOf),
  ramp: RAMP.flatMap(rgbaOf),
  jointColor: rgbaOf(JOINT_COLOR),
  lineColors: LINE_COLORS.flatMap(rgbaOf),
};

/** Draws a GPU world from its own buffers, in one instanced draw of shapes and one of joints, and with no read-back. */
export class WebGpuPainter implements Painter {
  private readonly context: GPUCanvasContext;
  private readonly format = navigator.gpu.getPreferredCanvasFormat();
  private readonly pipelines = new Map<Shader, GPURenderPipeline>();
  private readonly viewBuffer: GPUBuffer;
  private colorBuffer: GPUBuffer | undefined;
  private readonly errors: ErrorWatch;
  private failure: ScreeError | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly backend: GpuBackend,
    private readonly canvas: Canvas,
  ) {
    const { device } = backend.gpu;
    assertLimits(device, { maxStorageBuffersInVertexStage: VERTEX_STORAGE_BUFFERS });
    const context = canvas.getContext("webgpu") as GPUCanvasContext | null;
    if (!context) throw contextTaken("webgpu");
    this.errors = new ErrorWatch(device, (error) => (this.failure ??= error));
    context.configure({ device, format: this.format, alphaMode: "opaque" });
    this.context = context;
    this.viewBuffer = device.createBuffer({ size: structs.View!.size, usage: Usage.Uniform | Usage.CopyTarget });
  }

  /** A frame that was invalid throws from the next. */
  paint(frame: Frame): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
    this.errors.guard(() => this.submit(frame));
  }

  private submit(frame: Frame): void {
    const { canvas, backend } = this;
    const { camera, overlays } = frame;
    // Asking for the buffers also sends the edits that have not gone up yet.
    const { device } = backend.gpu;
    const view = packView({
      ...frame,
      ...COLORS,
      ...splitPoint(camera.center),
      clipPerMeter: [(2 / camera.height) * (canvas.height / canvas.width), 2 / camera.height],
      metersPerPixel: camera.height / canvas.height,
      sleepShade: overlays.includes("sleep") ? SLEEP_SHADE : 1,
    });
    const { buffers, journal } = backend.channel;
    const pairs = buffers.get(pairBuffersAfter(journal.stepsSubmitted)[0]);
    const own: Partial<Record<string, GPUBuffer>> = {
      pairs,
      view: this.viewBuffer,
      colors: this.uploadColors(device, frame),
    };
    device.queue.writeBuffer(this.viewBuffer, 0, view.f32);

    const encoder = device.createCommandEncoder();
    const texture = this.context.getCurrentTexture();
    let loadOp: GPULoadOp = "clear";
    const beginPass = (): GPURenderPassEncoder => {
      const attachment = { view: texture.createView(), clearValue: rgbaOf(BACKGROUND), loadOp };
      loadOp = "load";
      return encoder.beginRenderPass({ colorAttachments: [{ ...attachment, storeOp: "store" }] });
    };
    for (const plugin of this.registry.plugins.list) {
      plugin.paintGpu({ isLiquid: frame.isLiquid, encoder, texture, view: this.viewBuffer, beginPass });
    }
    const pass = beginPass();
    const draw = (
      shader: Shader,
      topology: GPUPrimitiveTopology,
      vertices: number,
      instances: number,
      first = 0,
    ): void => {
      if (instances === 0) return;
      const pipeline = this.pipelines.get(shader) ?? renderPipeline(device, shader, topology, this.format, OVER);
      const bufferOf = (name: string): GPUBuffer => own[name] ?? buffers.get(name as BufferName);
      this.pipelines.set(shader, pipeline);
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindGroupOf(device, pipeline, shader, bufferOf));
      pass.draw(vertices, instances, first);
    };
    const { colliders, joints } = this.registry.model;
    if (overlays.includes("joints")) draw(jointShader, "triangle-list", 18, joints.slotCount);
    draw(shapeShader, "triangle-strip", 4, colliders.slotCount);
    // Only the device knows how many pairs there are.
    if (overlays.includes("aabbs")) draw(overlayShader, "line-list", 8, colliders.slotCount);
    if (overlays.includes("solverColors")) draw(overlayShader, "line-list", 2, buffers.capacities.pairs, 12);
    if (overlays.includes("contacts")) draw(overlayShader, "line-list", 4, buffers.capacities.pairs, 8);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  destroy(): void {
    this.viewBuffer.destroy();
    this.colorBuffer?.destroy();
    this.context.unconfigure();
  }

  private uploadColors(device: GPUDevice, { colors, changed: { start, end } }: Frame): GPUBuffer {
    if (this.colorBuffer?.size !== colors.byteLength) {
      this.colorBuffer?.destroy();
      this.colorBuffer = device.createBuffer({ size: colors.byteLength, usage: Usage.Storage | Usage.CopyTarget });
      device.queue.writeBuffer(this.colorBuffer, 0, colors);
    } else if (start < end) {
      device.queue.writeBuffer(this.colorBuffer, start * WORD_BYTES, colors.subarray(start, end));
    }
    return this.colorBuffer;
  }
}
