import { WORKGROUP_SIZE } from "../../shaders/constants.ts";
import boxShader from "../../shaders/render/sprite-boxes.wgsl";
import { Usage } from "../gpu/flags.ts";
import { bindGroupOf, type Resource, TEXTURE_USAGE } from "../gpu/render-pipeline.ts";
import { invalid } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import type { Atlas } from "./sprites.ts";

const BOX_BYTES = 16;
/** The kernel loops over the colliders that these leave out. */
const MAX_WORKGROUPS = 4096;
/** For a texture. */
const COPY_TARGET = 0x2;

const boxPipelines = new WeakMap<GPUDevice, GPUComputePipeline>();

function textureOf(device: GPUDevice, source: OffscreenCanvas): GPUTexture {
  const size = [source.width, source.height];
  const limit = device.limits.maxTextureDimension2D;
  if (Math.max(...size) > limit) {
    const message = `setSprites: the image is ${size.join(" by ")} pixels. Keep each side to the device's ${limit}.`;
    throw new ScreeError("limit-exceeded", message);
  }
  const texture = device.createTexture({ size, format: "rgba8unorm", usage: TEXTURE_USAGE | COPY_TARGET });
  try {
    device.queue.copyExternalImageToTexture({ source }, { texture, premultipliedAlpha: true }, size);
    return texture;
  } catch {
    texture.destroy();
    throw invalid("setSprites: sprites.image", source, "an image from this origin, or one loaded with crossOrigin");
  }
}

/** An atlas on the device, and the box that each body's sprite covers. */
export class WebGpuSprites {
  private readonly texture: GPUTexture;
  private readonly sampler: GPUSampler;
  private readonly frames: GPUBuffer;
  private readonly frameList: GPUBuffer | undefined;
  private boxes: GPUBuffer | undefined;

  constructor(
    private readonly device: GPUDevice,
    readonly atlas: Atlas,
  ) {
    const upload = (data: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>): GPUBuffer => {
      const buffer = device.createBuffer({ size: data.byteLength, usage: Usage.Storage | Usage.CopyTarget });
      device.queue.writeBuffer(buffer, 0, data);
      return buffer;
    };
    const filter = atlas.smooth ? "linear" : "nearest";
    this.texture = textureOf(device, atlas.image);
    this.sampler = device.createSampler({ magFilter: filter, minFilter: filter });
    this.frames = upload(atlas.frames);
    if (atlas.frameOf instanceof Uint32Array) this.frameList = upload(atlas.frameOf);
  }

  /** What the shaders bind, by name. Nothing, if the frames came from an attribute that is destroyed. */
  resourcesFor(bodyCapacity: number): Record<string, Resource | undefined> | undefined {
    const { frameOf } = this.atlas;
    const size = bodyCapacity * BOX_BYTES;
    if ("destroyed" in frameOf && frameOf.destroyed) return undefined;
    if (this.boxes?.size !== size) {
      this.boxes?.destroy();
      this.boxes = this.device.createBuffer({ size, usage: Usage.Storage | Usage.CopyTarget });
    }
    return {
      atlas: this.texture.createView(),
      atlasSampler: this.sampler,
      spriteFrames: this.frames,
      spriteBoxes: this.boxes,
      frameOf: frameOf instanceof Uint32Array ? this.frameList : frameOf.buffer,
    };
  }

  /** The boxes are made anew in each frame, so they follow every edit with no work on the host. */
  measureBoxes(encoder: GPUCommandEncoder, colliderCount: number, resourceOf: (name: string) => Resource): void {
    const { device } = this;
    const pipeline =
      boxPipelines.get(device) ??
      device.createComputePipeline({
        layout: "auto",
        compute: { module: device.createShaderModule({ label: boxShader.name, code: boxShader.code }) },
      });
    boxPipelines.set(device, pipeline);
    encoder.clearBuffer(this.boxes!);
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindGroupOf(device, pipeline, boxShader, resourceOf));
    pass.dispatchWorkgroups(Math.min(Math.floor(colliderCount / WORKGROUP_SIZE) + 1, MAX_WORKGROUPS));
    pass.end();
  }

  destroy(): void {
    for (const resource of [this.texture, this.frames, this.frameList, this.boxes]) resource?.destroy();
  }
}
