import { POWDER } from "../../model/particles/constants.ts";
import { type Fluid, ParticleField } from "../../model/particles/fluid.ts";
import type { CanvasFrame } from "../world/plugin.ts";
import { colorOf } from "./store.ts";

/** Discs of this many radii run together, and those of this many stand apart. */
const LIQUID_SIZE = 1.35;
export const POINT_SIZE = 0.7;
/** Colours lose these bits, so that few paths hold all particles. */
const COLOR_MASK = 0xf8f8f8;
/** Smaller discs are drawn as squares, which is much faster, pixels. */
const MIN_ROUND_RADIUS = 1.5;

/** `dt` is the length of the last step. */
export function paintParticles(
  { particles: { rows, slotCount } }: Fluid,
  frame: CanvasFrame,
  radius: number,
  dt: number,
): void {
  const { context, width, height, scale, scaleY, center, isLiquid } = frame;
  const back = frame.rewind * dt;
  const paths = new Map<number, Path2D>();
  for (let row = 0; row < slotCount * ParticleField.Stride; row += ParticleField.Stride) {
    const flags = rows[row + ParticleField.Flags];
    const size = Math.max(0.5, scale * radius * (isLiquid && !(flags & POWDER) ? LIQUID_SIZE : POINT_SIZE));
    const x = width / 2 + scale * (rows[row + ParticleField.X] - back * rows[row + ParticleField.VelocityX] - center.x);
    const y =
      height / 2 + scaleY * (rows[row + ParticleField.Y] - back * rows[row + ParticleField.VelocityY] - center.y);
    if (flags === 0 || x < -size || y < -size || x > width + size || y > height + size) continue;
    const color = colorOf(rows, row) & COLOR_MASK;
    const path = paths.get(color) ?? new Path2D();
    paths.set(color, path);
    if (size < MIN_ROUND_RADIUS) {
      path.rect(x - size, y - size, 2 * size, 2 * size);
    } else {
      path.moveTo(x + size, y);
      path.arc(x, y, size, 0, 2 * Math.PI);
    }
  }
  for (const [color, path] of paths) {
    context.fillStyle = `#${color.toString(16).padStart(6, "0")}`;
    context.fill(path);
  }
}
