import type { Attribute } from "../api/attributes.ts";
import type { Body } from "../api/bodies.ts";
import type { Aabb } from "../geometry/api.ts";
import type { Vec2 } from "../input/vec2.ts";

export interface Camera {
  /** The point of the world at the middle of the canvas. */
  readonly center: Vec2;
  /** How much of the world is seen from bottom to top, m. */
  readonly height: number;
}

/** Which way y points on the screen. */
export type YAxis = "up" | "down";

/** Particles as discs, or run together into a surface. Powder is always discs. */
export type ParticleStyle = "points" | "liquid";

/**
 * "joints" are lines behind the shapes. "sleep" dims what sleeps, and "simulated" dims what rests in a pile too.
 * "contacts" marks each point that was solved, and "solverColors" links its bodies in the colour that it was solved in,
 * or in white if it had none. Those two are not drawn for a GPU world on Canvas 2D.
 */
export type Overlay = "joints" | "sleep" | "simulated" | "aabbs" | "contacts" | "solverColors";

export interface ColorBy {
  /** A load is the normal force on a body in the last step, N. A vector attribute counts by its length. */
  readonly source: "load" | "speed" | Attribute;
  /** The value that is drawn blue, and the higher one that is drawn white. */
  readonly range: readonly [low: number, high: number];
}

/** A rectangle of an atlas, in whole pixels from its top left corner. */
export interface SpriteFrame {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** What it covers in a body's frame. Default: the box around the body's shapes. */
  readonly box?: Aabb;
}

export interface Sprites {
  /** The atlas. It is copied, so an image element must have loaded. */
  image: ImageBitmap | ImageData | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas;
  /** Default: the whole image, as one frame. */
  frames?: readonly SpriteFrame[];
  /**
   * One frame for all bodies, a list by `body.index` (which is copied), or a "u32" attribute. A body with -1, with a
   * number past `frames`, or past the end of the list is drawn as its shapes. Default 0.
   */
  frameOf?: number | ArrayLike<number> | Attribute;
  /** Whether to blend the image's pixels. Default true; false suits pixel art. */
  smooth?: boolean;
}

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** How one frame shows the world. */
export interface View {
  readonly camera: Camera;
  readonly yAxis: YAxis;
  /** The canvas's size, in pixels. */
  readonly width: number;
  readonly height: number;
  /** Pixels per metre. */
  readonly scale: number;
  /** The arguments of a 2D context's `setTransform`. */
  readonly worldToPixel: readonly [a: number, b: number, c: number, d: number, e: number, f: number];
  /** WGSL's `mat4x4f`. */
  readonly worldToClip: Float32Array<ArrayBuffer>;
  /** On WebGPU, that of the pass's only attachment, which has one sample and premultiplied alpha. */
  readonly format: GPUTextureFormat | undefined;
}

/** A program's own drawing. Each gets a render pass, which it must not end, or the 2D context, set to draw in pixels. */
export interface Layers {
  /** Draws over the background and under the world. */
  before?(this: void, target: GPURenderPassEncoder | Context2D, view: View): void;
  /** Draws over the world and its overlays. */
  after?(this: void, target: GPURenderPassEncoder | Context2D, view: View): void;
}

export interface RendererOptions {
  /** "auto" (the default) draws a GPU world with WebGPU and a CPU world with Canvas 2D. */
  backend?: "auto" | "webgpu" | "canvas2d";
  /** Default: 20 m high, around the origin. */
  camera?: Partial<Camera>;
  /** 0xRRGGBB, or null for a transparent canvas. Default 0x14181f. */
  background?: number | null;
  /** Default "up". */
  yAxis?: YAxis;
  colorBy?: ColorBy;
  /** `colorBy` overrides it. */
  colorBySpeed?: number;
  /** Default ["joints"]. */
  overlays?: readonly Overlay[];
  /** Default "liquid". */
  particleStyle?: ParticleStyle;
  /** Lets the mouse and fingers drag dynamic bodies. It needs a canvas element. Default false. */
  drag?: boolean;
}

export interface Renderer {
  readonly backend: "webgpu" | "canvas2d";
  get camera(): Camera;
  /** Keys that are left out keep their values. */
  set camera(camera: Partial<Camera>);
  /** If set, dynamic bodies run from blue to white by a value, whatever their own colours. */
  colorBy: ColorBy | undefined;
  /** Short for a `colorBy` of "speed", from 0 to this. */
  colorBySpeed: number | undefined;
  overlays: readonly Overlay[];
  particleStyle: ParticleStyle;
  /** The bodies that pointers hold now. */
  readonly dragged: readonly Body[];
  /** The point of the world under a pointer event's `clientX` and `clientY`. It needs a canvas element. */
  pointAt(clientX: number, clientY: number): Vec2;
  /**
   * Colours bodies 0xRRGGBB, or -1 for the default. `colors[i]` goes to the body with index `indices[i]`,
   * or else i; one number goes to them all. A colour stays with its index when the slot is reused.
   */
  setColors(colors: number | ArrayLike<number>, indices?: ArrayLike<number>): void;
  /** Draws bodies as frames of an atlas in place of their shapes, until it is given `undefined`. */
  setSprites(sprites: Sprites | undefined): void;
  /**
   * Fills the canvas, at its `width` and `height`. WebGPU draws the latest step from the world's own
   * buffers; Canvas 2D draws step `syncedStep`. Both interpolate by `world.alpha`.
   */
  render(layers?: Layers): void;
  /** Releases what the renderer holds. The world lives on. */
  destroy(): void;
}
