import shader from "../../shaders/render/shapes.wgsl";
import structs from "../../shaders/render/shapes.wgsl?structs";
import type { BufferName } from "../gpu/buffer-table.ts";
import { Usage } from "../gpu/flags.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { layoutOf, WORD_BYTES, Words } from "../gpu/layout.ts";
import type { Registry } from "../world/registry.ts";
import {
  BACKGROUND,
  type Canvas,
  channelsOf,
  contextTaken,
  type Frame,
  type Painter,
  PALETTE,
  RAMP,
} from "./painter.ts";

const VIEW = layoutOf(structs, "View", [
  "palette",
  "cell",
  "offset",
  "clipPerMeter",
  "metersPerPixel",
  "ramp",
  "rewind",
  "heatPerSpeed",
]);
const PREMULTIPLIED: GPUBlendComponent = { srcFactor: "one", dstFactor: "one-minus-src-alpha" };

const rgbaOf = (color: number): number[] => [...channelsOf(color), 255].map((channel) => channel / 255);

/** Draws a GPU world from its own buffers, in one instanced draw and with no read-back. */
export class WebGpuPainter implements Painter {
  private readonly context: GPUCanvasContext;
  private readonly pipeline: GPURenderPipeline;
  private readonly view = Words.allocate(VIEW.words);
  private readonly viewBuffer: GPUBuffer;
  private colorBuffer: GPUBuffer | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly backend: GpuBackend,
    private readonly canvas: Canvas,
  ) {
    const context = canvas.getContext("webgpu") as GPUCanvasContext | null;
    if (!context) throw contextTaken("webgpu");
    const { device } = backend.gpu;
    const format = navigator.gpu.getPreferredCanvasFormat();
    context.configure({ device, format, alphaMode: "opaque" });
    this.context = context;
    const module = device.createShaderModule({ label: shader.name, code: shader.code });
    this.pipeline = device.createRenderPipeline({
      layout: "auto",
      vertex: { module },
      fragment: { module, targets: [{ format, blend: { color: PREMULTIPLIED, alpha: PREMULTIPLIED } }] },
      primitive: { topology: "triangle-strip" },
    });
    this.viewBuffer = device.createBuffer({
      size: this.view.buffer.byteLength,
      usage: Usage.Uniform | Usage.CopyTarget,
    });
    this.view.f32.set(PALETTE.flatMap(rgbaOf), VIEW.palette);
    this.view.f32.set(RAMP.flatMap(rgbaOf), VIEW.ramp);
  }

  paint(frame: Frame): void {
    const { view, canvas, backend, pipeline } = this;
    const { camera } = frame;
    // Asking for the buffers also sends the edits that have not gone up yet.
    const { device } = backend.gpu;
    view.writePoint(VIEW.cell, VIEW.offset, camera.center.x, camera.center.y);
    view.f32[VIEW.clipPerMeter] = (2 / camera.height) * (canvas.height / canvas.width);
    view.f32[VIEW.clipPerMeter + 1] = 2 / camera.height;
    view.f32[VIEW.metersPerPixel] = camera.height / canvas.height;
    view.f32[VIEW.rewind] = frame.rewind;
    view.f32[VIEW.heatPerSpeed] = frame.heatPerSpeed;
    const own: Partial<Record<string, GPUBuffer>> = { view: this.viewBuffer, colors: this.uploadColors(device, frame) };
    device.queue.writeBuffer(this.viewBuffer, 0, view.f32);

    const entries = shader.bindings.map(({ name }, binding) => ({
      binding,
      resource: { buffer: own[name] ?? backend.buffers.get(name as BufferName) },
    }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [
        {
          view: this.context.getCurrentTexture().createView(),
          clearValue: rgbaOf(BACKGROUND),
          loadOp: "clear",
          storeOp: "store",
        },
      ],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    const { slotCount } = this.registry.model.colliders;
    if (slotCount > 0) pass.draw(4, slotCount);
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
