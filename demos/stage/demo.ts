import type { Aabb, Vec2, World, WorldOptions } from "scree2d";
import type { Renderer } from "scree2d/render";

/** What a scene is built on. */
export interface Stage {
  readonly world: World;
  readonly renderer: Renderer;
  /** About how many bodies or particles to show. */
  readonly count: number;
  /** Where the pointer last was, if it is over the world. */
  readonly pointer: () => Vec2 | undefined;
  /** From -1 to 1 on each axis: the arrow keys, WASD, or the pad on a touch screen. */
  readonly steering: () => Vec2;
  /** Draws over each frame, in the world's coordinates. `pixel` is the size of one there. */
  readonly onDraw: (draw: (context: CanvasRenderingContext2D, pixel: number) => void) => void;
  /** Shows a line of the scene's own. */
  readonly report: (text: string) => void;
}

export type Key = "left" | "right" | "down" | "up";

export interface Demo {
  readonly title: string;
  readonly hint: string;
  readonly options?: WorldOptions;
  /** Its count on a CPU or a software adapter, on a GPU, and at most. With none, it has a size of its own. */
  readonly counts?: { readonly modest: number; readonly gpu: number; readonly most: number };
  /** The keys that steer it. */
  readonly keys?: readonly Key[];
  /** It runs on both back ends at once. */
  readonly isTwinned?: true;
  /** Builds the scene, and returns the part of the world to look at. */
  setUp(stage: Stage): Aabb | Promise<Aabb>;
}

export const at = (x: number, y: number): Vec2 => ({ x, y });

/** The colour that lies `share` of the way through some stops, each 0xRRGGBB. */
export function blend(stops: readonly number[], share: number): number {
  const place = Math.max(0, Math.min(share, 0.9999)) * (stops.length - 1);
  const [from, to] = stops.slice(Math.floor(place));
  const channel = (shift: number): number => {
    const [low, high] = [(from >> shift) & 255, (to >> shift) & 255];
    return Math.round(low + (high - low) * (place % 1)) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

export const SUNSET = [0x35508f, 0x8a4f9e, 0xe0607e, 0xf7a35c, 0xfde9a8];
export const SEA = [0x2b5c8a, 0x2fa7a0, 0x9ad9a1, 0xf5f0b5];
