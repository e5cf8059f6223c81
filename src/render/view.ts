import { frozenVec2, type Vec2 } from "../input/vec2.ts";
import type { Camera, View, YAxis } from "./api.ts";
import type { Canvas } from "./painter.ts";

export function viewOf({ width, height }: Canvas, camera: Camera, yAxis: YAxis, format?: GPUTextureFormat): View {
  const { x, y } = camera.center;
  const scale = height / camera.height;
  const scaleY = yAxis === "up" ? -scale : scale;
  const [clipX, clipY] = [(2 * scale) / width, (-2 * scaleY) / height];
  return Object.freeze({
    camera,
    yAxis,
    width,
    height,
    scale,
    worldToPixel: Object.freeze([scale, 0, 0, scaleY, width / 2 - scale * x, height / 2 - scaleY * y] as const),
    worldToClip: Float32Array.of(clipX, 0, 0, 0, 0, clipY, 0, 0, 0, 0, 1, 0, -clipX * x, -clipY * y, 0, 1),
    format,
  });
}

/** Pixels down the canvas for each unit of y. It is negative if y is up. */
export const scaleYOf = (view: View): number => view.worldToPixel[3];

export function pixelOf({ worldToPixel: matrix }: View, x: number, y: number): Vec2 {
  return { x: matrix[0] * x + matrix[4], y: matrix[3] * y + matrix[5] };
}

/** The point of the world at these shares of the canvas's width and height, from its top left corner. */
export function pointOf({ camera: { center, height }, ...view }: View, across: number, down: number): Vec2 {
  const x = (across - 0.5) * (view.width / view.height);
  const y = view.yAxis === "up" ? 0.5 - down : down - 0.5;
  return frozenVec2(center.x + x * height, center.y + y * height);
}
