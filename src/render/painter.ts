import { DYNAMIC, LABEL_LIMIT, RESTING, STATIC } from "../../model/constants.ts";
import type { Attribute } from "../api/attributes.ts";
import { ScreeError } from "../input/error.ts";
import type { Layers, Overlay, View } from "./api.ts";
import type { Atlas } from "./sprites.ts";

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** The overlays dim a body whose island is below this. */
export const dimLimitOf = (overlays: readonly Overlay[]): number =>
  overlays.includes("simulated") ? RESTING + 1 : overlays.includes("sleep") ? LABEL_LIMIT : 0;

/** A value's place along RAMP, from 0 to 1, is its excess over `low` times `perUnit`. */
export interface Heat {
  /** Without one, the value is the body's speed. */
  readonly attribute: Attribute | undefined;
  readonly low: number;
  readonly perUnit: number;
}

export interface Frame {
  readonly view: View;
  /** How much of the last step to take back, for interpolation. */
  readonly rewind: number;
  /** Without it, bodies have their own colours. */
  readonly heat: Heat | undefined;
  readonly overlays: readonly Overlay[];
  readonly isLiquid: boolean;
  /** For each body slot: 0xffRRGGBB, or 0 for the palette's colour. It may be shorter than the world. */
  readonly colors: Uint32Array<ArrayBuffer>;
  /** The slots whose colours have changed since the last frame. */
  readonly changed: { readonly start: number; readonly end: number };
}

/** Draws a world on a canvas in one way. */
export interface Painter {
  readonly format?: GPUTextureFormat;
  /** If it throws, the former atlas stays. */
  setAtlas(atlas: Atlas | undefined): void;
  /** Hears what coming frames will be coloured by. */
  expect?(heat: Heat | undefined): void;
  /** Starts a frame with the background. */
  begin(): void;
  paint(frame: Frame): void;
  /** Runs a program's callback, which leaves no state behind. What it throws passes through. */
  paintLayer(layer: Required<Layers>["before"], view: View): void;
  destroy(): void;
}

// Colours are 0xRRGGBB.
export const BACKGROUND = 0x14181f;
/** Static, kinematic, then the colours that dynamic bodies take in turn. */
export const PALETTE = [0x606c7d, 0x5ea2c4, 0xe9c47c, 0xde9e5c, 0xcc744e, 0xf0ddb2, 0xab8b70, 0x84a898];
/** From rest to the top speed. */
export const RAMP = [0x3a5a9c, 0x4fb0a5, 0xf2c14e, 0xfff6e0];
export const JOINT_COLOR = 0x9fb0c8;
/** See BOX_LINE. */
export const LINE_COLORS = [
  0xff4d4d, 0xffa21f, 0xfff04d, 0x4dff6a, 0x33e6ff, 0x4d79ff, 0xb84dff, 0xff66c4, 0xffffff, 0x3fd98b, 0xff2e63,
];
/** A shape's rim is its colour times this. */
export const RIM_SHADE = 0.6;

/** Red, green and blue from 0 to 255. */
export function channelsOf(color: number): number[] {
  return [(color >> 16) & 255, (color >> 8) & 255, color & 255];
}

/** The numbers in each of an attribute's values. */
export const widthOf = ({ type }: Attribute): number => (type === "vec4f" ? 4 : type === "vec2f" ? 2 : 1);

export function paletteColor(body: number, type: number): number {
  return PALETTE[type === DYNAMIC ? 2 + (body % (PALETTE.length - 2)) : type - STATIC];
}

export function contextTaken(kind: string): ScreeError {
  const reason = `the canvas gave no "${kind}" context. A canvas keeps the first kind that it gives, so use a new one.`;
  return new ScreeError("invalid-argument", `createRenderer: ${reason}`);
}
