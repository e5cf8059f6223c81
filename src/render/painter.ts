import { DYNAMIC, STATIC } from "../../cpu-reference/constants.ts";
import { ScreeError } from "../error.ts";
import type { Camera } from "./api.ts";

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** Draws a world on a canvas in one way. */
export interface Painter {
  paint(camera: Camera): void;
  destroy(): void;
}

/** Red, green and blue from 0 to 255. */
export type Color = readonly [number, number, number];

export const BACKGROUND: Color = [20, 24, 31];
/** Static, kinematic, then the colours that dynamic bodies take in turn. */
export const PALETTE: readonly Color[] = [
  [96, 108, 125],
  [94, 162, 196],
  [233, 196, 124],
  [222, 158, 92],
  [204, 116, 78],
  [240, 221, 178],
  [171, 139, 112],
  [132, 168, 152],
];
/** A shape's rim is its colour times this. */
export const RIM_SHADE = 0.6;

export function paletteIndex(body: number, type: number): number {
  return type === DYNAMIC ? 2 + (body % (PALETTE.length - 2)) : type - STATIC;
}

export function contextTaken(kind: string): ScreeError {
  const reason = `the canvas gave no "${kind}" context. A canvas keeps the first kind that it gives, so use a new one.`;
  return new ScreeError("invalid-argument", `createRenderer: ${reason}`);
}
