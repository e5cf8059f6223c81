import type { Attribute } from "../api/attributes.ts";
import { anything, boolean, type Check, invalid, isList, listOf, vector, wholeBetween } from "../input/checks.ts";
import { options } from "../input/options.ts";
import type { Registry } from "../world/registry.ts";
import { assertWhole } from "./body-colors.ts";

/** The numbers that describe a frame, as WGSL's `SpriteFrame` holds them. */
export const enum FrameField {
  /** x, y, width and height in the image. */
  Region = 0,
  /** -min.x, -min.y, max.x and max.y of its `box`, or zeros. */
  Sides = 4,
  Stride = 8,
}

/** What `setSprites` was given, checked and copied. */
export interface Atlas {
  readonly image: OffscreenCanvas;
  readonly smooth: boolean;
  readonly frames: Float32Array<ArrayBuffer>;
  readonly frameCount: number;
  /** A body's frame is at its index times `frameStride`, which is 0 if all have the same. */
  readonly frameOf: Uint32Array<ArrayBuffer> | Attribute;
  readonly frameStride: number;
}

const MAX_FRAME = 0xffffffff;
const spriteOptions = options({ image: anything, frames: anything, frameOf: anything, smooth: boolean });
const frameOptions = options({ x: anything, y: anything, width: anything, height: anything, box: anything });
const boxOptions = options({ min: anything, max: anything });

export function blankImage(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext("2d")!;
}

function copyImage(value: unknown, name: string): OffscreenCanvas {
  const image = value as HTMLImageElement;
  try {
    const context = blankImage(image.naturalWidth ?? image.width, image.naturalHeight ?? image.height);
    const { width, height } = context.canvas;
    if (value instanceof ImageData) context.putImageData(value, 0, 0);
    else context.drawImage(image, 0, 0, width, height);
    if (width * height > 0 && image.complete !== false) return context.canvas;
  } catch {
    // The browser refuses what is no image, and one that is broken or closed.
  }
  throw invalid(name, value, "an ImageBitmap, an ImageData, a canvas, or an image element after its decode()");
}

function sidesOf(box: unknown, name: string): number[] {
  if (box === undefined) return [0, 0, 0, 0];
  const given = boxOptions(box, name);
  const [min, max] = [vector(given.min, `${name}.min`), vector(given.max, `${name}.max`)];
  if (min.x < max.x && min.y < max.y) return [-min.x, -min.y, max.x, max.y];
  throw invalid(name, box, "a box whose min is below its max in x and y");
}

const frameWithin =
  (image: OffscreenCanvas): Check<number[]> =>
  (value, name) => {
    const frame = frameOptions(value, name);
    const x = wholeBetween(0, image.width - 1)(frame.x, `${name}.x`);
    const y = wholeBetween(0, image.height - 1)(frame.y, `${name}.y`);
    const width = wholeBetween(1, image.width - x)(frame.width, `${name}.width`);
    const height = wholeBetween(1, image.height - y)(frame.height, `${name}.height`);
    return [x, y, width, height, ...sidesOf(frame.box, `${name}.box`)];
  };

function frameNumbersOf(registry: Registry, value: unknown, name: string): Atlas["frameOf"] {
  if (typeof value === "number") return Uint32Array.of(wholeBetween(-1, MAX_FRAME)(value, name));
  if (isList(value)) {
    assertWhole(value, -1, MAX_FRAME, name);
    // A buffer cannot be bound if it is empty.
    return Uint32Array.from(value.length > 0 ? value : [-1]);
  }
  if ((value as Partial<Attribute> | null)?.type !== "u32")
    throw invalid(name, value, 'a frame number, a list of them by body index, or an attribute of type "u32"');
  registry.attributes.columnOf(value, name);
  return value as Attribute;
}

export function atlasOf(registry: Registry, value: unknown, name: string): Atlas {
  const { frameOf = 0, smooth = true, ...given } = spriteOptions(value, name);
  const image = copyImage(given.image, `${name}.image`);
  const { frames: regions = [{ x: 0, y: 0, width: image.width, height: image.height }] } = given;
  const frames = listOf(frameWithin(image))(regions, `${name}.frames`);
  if (frames.length === 0) throw invalid(`${name}.frames`, regions, "at least one frame");
  return {
    image,
    smooth,
    frames: Float32Array.from(frames.flat()),
    frameCount: frames.length,
    frameOf: frameNumbersOf(registry, frameOf, `${name}.frameOf`),
    frameStride: Number(typeof frameOf !== "number"),
  };
}
