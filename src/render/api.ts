import type { Body } from "../api/bodies.ts";
import type { Vec2 } from "../input/vec2.ts";

export interface Camera {
  /** The point of the world at the middle of the canvas. */
  readonly center: Vec2;
  /** How much of the world is seen from bottom to top, m. y is up. */
  readonly height: number;
}

/** Particles as discs, or run together into a surface. Powder is always discs. */
export type ParticleStyle = "points" | "liquid";

/**
 * "joints" are lines behind the shapes, and "sleep" dims what sleeps. "contacts" marks each point that was
 * solved, and "solverColors" links its bodies in the colour that it was solved in, or in white if it had
 * none. Those two are not drawn for a GPU world on Canvas 2D.
 */
export type Overlay = "joints" | "sleep" | "aabbs" | "contacts" | "solverColors";

export interface RendererOptions {
  /** "auto" (the default) draws a GPU world with WebGPU and a CPU world with Canvas 2D. */
  backend?: "auto" | "webgpu" | "canvas2d";
  /** Default: 20 m high, around the origin. */
  camera?: Partial<Camera>;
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
  /** If set, dynamic bodies run from blue at rest to white at this speed, whatever their own colours. */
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
  /**
   * Fills the canvas, at its `width` and `height`. WebGPU draws the latest step from the world's own
   * buffers; Canvas 2D draws step `syncedStep`. Both interpolate by `world.alpha`.
   */
  render(): void;
  /** Releases what the renderer holds. The world lives on. */
  destroy(): void;
}
