import { ALIVE, POWDER } from "../../model/particles/constants.ts";
import liquidShader from "../../shaders/render/liquid.wgsl";
import particleShader from "../../shaders/render/particles.wgsl";
import structs from "../../shaders/render/particles.wgsl?structs";
import { Usage } from "../gpu/flags.ts";
import { layoutOf, Words } from "../gpu/layout.ts";
import { bindGroupOf, OVER, renderPipeline, TEXTURE_USAGE } from "../gpu/render-pipeline.ts";
import type { GpuFrame } from "../world/plugin.ts";
import type { FluidBuffers } from "./gpu-kernels.ts";
import { POINT_SIZE } from "./paint-canvas.ts";

const BRUSH = layoutOf(structs, "Brush", ["radius", "dt", "isSplat", "mask", "flags"]);
/** A splat reaches this many radii. */
const SPLAT_SIZE = 2.2;
const SPLAT_FORMAT = "rgba16float";
const ADD: GPUBlendComponent = { srcFactor: "one", dstFactor: "one" };

/** Draws particles from their own buffers: as discs, or as splats that a second pass makes a surface of. */
export class FluidPainter {
  private readonly pipelines: Readonly<Record<"discs" | "splats" | "liquid", GPURenderPipeline>>;
  /** For the discs, and for the splats. */
  private readonly brushes: GPUBuffer[];
  private splats: GPUTexture | undefined;

  constructor(
    private readonly device: GPUDevice,
    private readonly buffers: FluidBuffers,
    format: GPUTextureFormat,
  ) {
    this.pipelines = {
      discs: renderPipeline(device, particleShader, "triangle-strip", format, OVER),
      splats: renderPipeline(device, particleShader, "triangle-strip", SPLAT_FORMAT, ADD),
      liquid: renderPipeline(device, liquidShader, "triangle-list", format, OVER),
    };
    this.brushes = [0, 1].map(() => device.createBuffer({ size: 32, usage: Usage.Uniform | Usage.CopyTarget }));
  }

  paint(frame: GpuFrame, slotCount: number, radius: number, dt: number): void {
    const { device, pipelines, buffers } = this;
    const { encoder, texture, isLiquid } = frame;
    const draw = (pass: GPURenderPassEncoder, isSplat: boolean): void => {
      const { f32, u32 } = Words.allocate(BRUSH.words);
      const brush = this.brushes[Number(isSplat)];
      const pipeline = isSplat ? pipelines.splats : pipelines.discs;
      f32[BRUSH.radius] = radius * (isSplat ? SPLAT_SIZE : POINT_SIZE);
      f32[BRUSH.dt] = dt;
      u32[BRUSH.isSplat] = Number(isSplat);
      u32[BRUSH.mask] = isLiquid ? ALIVE | POWDER : ALIVE;
      u32[BRUSH.flags] = isSplat ? ALIVE : u32[BRUSH.mask];
      device.queue.writeBuffer(brush, 0, u32);
      const bufferOf = (name: string): GPUBuffer =>
        buffers.has(name) ? buffers.get(name) : name === "view" ? frame.view : brush;
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindGroupOf(device, pipeline, particleShader, bufferOf));
      pass.draw(4, slotCount);
    };

    const splats = isLiquid ? this.splatsLike(texture).createView() : undefined;
    if (splats) {
      const pass = encoder.beginRenderPass({ colorAttachments: [{ view: splats, loadOp: "clear", storeOp: "store" }] });
      draw(pass, true);
      pass.end();
    }
    const pass = frame.beginPass();
    if (splats) {
      pass.setPipeline(pipelines.liquid);
      pass.setBindGroup(
        0,
        bindGroupOf(device, pipelines.liquid, liquidShader, () => splats),
      );
      pass.draw(3);
    }
    draw(pass, false);
    pass.end();
  }

  destroy(): void {
    for (const brush of this.brushes) brush.destroy();
    this.splats?.destroy();
  }

  private splatsLike({ width, height }: GPUTexture): GPUTexture {
    if (this.splats?.width === width && this.splats.height === height) return this.splats;
    this.splats?.destroy();
    return (this.splats = this.device.createTexture({
      size: [width, height],
      format: SPLAT_FORMAT,
      usage: TEXTURE_USAGE,
    }));
  }
}
