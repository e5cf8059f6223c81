import jointShader from "../../shaders/render/joints.wgsl";
import overlayShader from "../../shaders/render/overlays.wgsl";
import shapeShader from "../../shaders/render/shapes.wgsl";
import structs from "../../shaders/render/shapes.wgsl?structs";
import spriteShader from "../../shaders/render/sprites.wgsl";
import type { Shader } from "../../shaders/shader.ts";
import type { BufferName } from "../gpu/buffer-table.ts";
import { assertLimits } from "../gpu/device.ts";
import { ErrorWatch } from "../gpu/error-watch.ts";
import { Usage } from "../gpu/flags.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { splitPoint, structPacker, WORD_BYTES } from "../gpu/layout.ts";
import { bindGroupOf, OVER, renderPipeline, type Resource } from "../gpu/render-pipeline.ts";
import type { ScreeError } from "../input/error.ts";
import type { Registry } from "../world/registry.ts";
import type { View } from "./api.ts";
import {
  dimLimitOf,
  type Canvas,
  channelsOf,
  contextTaken,
  type Frame,
  type Heat,
  JOINT_COLOR,
  LINE_COLORS,
  type Painter,
  PALETTE,
  RAMP,
  widthOf,
} from "./painter.ts";
import type { Atlas } from "./sprites.ts";
import { scaleYOf } from "./view.ts";
import { WebGpuSprites } from "./webgpu-sprites.ts";

const packView = structPacker(structs, "View");

/** Compatibility mode allows none. */
const VERTEX_STORAGE_BUFFERS = 8;

const rgbaOf = (color: number): number[] => [...channelsOf(color), 255].map((channel) => channel / 255);
const COLORS = {
  palette: PALETTE.flatMap(rgbaOf),
  ramp: RAMP.flatMap(rgbaOf),
  jointColor: rgbaOf(JOINT_COLOR),
  lineColors: LINE_COLORS.flatMap(rgbaOf),
};

/** The members of WGSL's `View` that say how to colour by a value. A speed is the length of half a `vec4f`. */
function heatMembers(heat: Heat | undefined): object {
  const attribute = heat?.attribute;
  return {
    heatLow: heat?.low ?? 0,
    heatPerUnit: heat?.perUnit ?? 0,
    heatStride: attribute ? widthOf(attribute) : 4,
    heatWidth: attribute ? widthOf(attribute) : 2,
    heatType: attribute?.type === "i32" ? 1 : attribute?.type === "u32" ? 2 : 0,
  };
}

/** Draws a GPU world from its own buffers, in one instanced draw for each kind of thing, and with no read-back. */
export class WebGpuPainter implements Painter {
  readonly format = navigator.gpu.getPreferredCanvasFormat();
  private readonly device: GPUDevice;
  private readonly context: GPUCanvasContext;
  private readonly pipelines = new Map<Shader, GPURenderPipeline>();
  private readonly viewBuffer: GPUBuffer;
  private colorBuffer: GPUBuffer | undefined;
  private sprites: WebGpuSprites | undefined;
  private loadOp: GPULoadOp = "clear";
  private readonly errors: ErrorWatch;
  private failure: ScreeError | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly backend: GpuBackend,
    canvas: Canvas,
    private readonly background: number | null,
  ) {
    const device = (this.device = backend.gpu.device);
    assertLimits(device, { maxStorageBuffersInVertexStage: VERTEX_STORAGE_BUFFERS });
    const context = canvas.getContext("webgpu") as GPUCanvasContext | null;
    if (!context) throw contextTaken("webgpu");
    this.errors = new ErrorWatch(device, (error) => (this.failure ??= error));
    context.configure({ device, format: this.format, alphaMode: background === null ? "premultiplied" : "opaque" });
    this.context = context;
    this.viewBuffer = device.createBuffer({ size: structs.View!.size, usage: Usage.Uniform | Usage.CopyTarget });
  }

  setAtlas(atlas: Atlas | undefined): void {
    const sprites = atlas && new WebGpuSprites(this.device, atlas);
    this.sprites?.destroy();
    this.sprites = sprites;
  }

  /** A frame that was invalid throws from the next. */
  begin(): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
    this.loadOp = "clear";
  }

  /** A layer is a submission of its own, outside the error scopes, so the program hears of its own invalid work. */
  paintLayer(layer: (pass: GPURenderPassEncoder, view: View) => void, view: View): void {
    const encoder = this.device.createCommandEncoder();
    const pass = this.beginPass(encoder);
    layer(pass, view);
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }

  paint(frame: Frame): void {
    this.errors.guard(() => this.submit(frame));
  }

  destroy(): void {
    this.viewBuffer.destroy();
    this.colorBuffer?.destroy();
    this.sprites?.destroy();
    this.context.unconfigure();
  }

  private beginPass(encoder: GPUCommandEncoder): GPURenderPassEncoder {
    const { background, loadOp } = this;
    const view = this.context.getCurrentTexture().createView();
    const clearValue = background === null ? [0, 0, 0, 0] : rgbaOf(background);
    this.loadOp = "load";
    return encoder.beginRenderPass({ colorAttachments: [{ view, clearValue, loadOp, storeOp: "store" }] });
  }

  private writeView({ view, rewind, heat, overlays }: Frame, atlas: Atlas | undefined): void {
    const { f32 } = packView({
      ...COLORS,
      ...splitPoint(view.camera.center),
      ...heatMembers(heat),
      rewind,
      clipPerMeter: [(2 * view.scale) / view.width, (-2 * scaleYOf(view)) / view.height],
      metersPerPixel: 1 / view.scale,
      dimLimit: dimLimitOf(overlays),
      frameCount: atlas?.frameCount ?? 0,
      frameStride: atlas?.frameStride ?? 0,
      colliderCount: this.registry.model.colliders.slotCount,
    });
    this.device.queue.writeBuffer(this.viewBuffer, 0, f32);
  }

  private submit(frame: Frame): void {
    const { overlays, isLiquid } = frame;
    const { bodies, colliders, joints } = this.registry.model;
    const { buffers } = this.backend.channel;
    // Asking for the buffers also sends the edits that have not gone up yet.
    const { device, velocities } = this.backend.gpu;
    const ofSprites = this.sprites?.resourcesFor(buffers.capacities.bodies);
    const sprites = ofSprites && this.sprites;
    const colors = this.uploadColors(device, frame);
    const own: Partial<Record<string, Resource>> = {
      view: this.viewBuffer,
      colors,
      heatValues: frame.heat?.attribute?.buffer ?? velocities,
      // Without sprites, any buffer will do.
      frameOf: colors,
      ...ofSprites,
    };
    const resourceOf = (name: string): Resource => own[name] ?? buffers.get(name as BufferName);
    this.writeView(frame, sprites?.atlas);

    const encoder = device.createCommandEncoder();
    const texture = this.context.getCurrentTexture();
    const beginPass = (): GPURenderPassEncoder => this.beginPass(encoder);
    sprites?.measureBoxes(encoder, colliders.slotCount, resourceOf);
    for (const plugin of this.registry.plugins.list) {
      plugin.paintGpu({ isLiquid, encoder, texture, view: this.viewBuffer, beginPass });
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
      this.pipelines.set(shader, pipeline);
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindGroupOf(device, pipeline, shader, resourceOf));
      pass.draw(vertices, instances, first);
    };
    if (overlays.includes("joints")) draw(jointShader, "triangle-list", 18, joints.slotCount);
    draw(shapeShader, "triangle-strip", 4, colliders.slotCount);
    if (sprites) draw(spriteShader, "triangle-strip", 4, bodies.slotCount);
    // Only the device knows how many contacts there are.
    if (overlays.includes("aabbs")) draw(overlayShader, "line-list", 8, colliders.slotCount);
    if (overlays.includes("solverColors")) draw(overlayShader, "line-list", 2, buffers.capacities.contacts, 12);
    if (overlays.includes("contacts")) draw(overlayShader, "line-list", 4, buffers.capacities.contacts, 8);
    pass.end();
    device.queue.submit([encoder.finish()]);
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
