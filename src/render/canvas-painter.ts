import { BodyField, ColliderField } from "../../cpu-reference/model/fields.ts";
import type { Shape } from "../shapes/shape.ts";
import type { Registry } from "../world/registry.ts";
import type { Camera } from "./api.ts";
import {
  BACKGROUND,
  type Canvas,
  type Color,
  contextTaken,
  type Painter,
  PALETTE,
  paletteIndex,
  RIM_SHADE,
} from "./painter.ts";

/** Shapes smaller than this get no rim, which would hide them, pixels. */
const MIN_RIMMED_SIZE = 4;
const SEGMENT_PIXELS = 1.5;

const css = (color: Color, shade = 1): string =>
  `rgb(${color.map((channel) => Math.round(channel * shade)).join(" ")})`;
const FILLS = PALETTE.map((color) => css(color));
const RIMS = PALETTE.map((color) => css(color, RIM_SHADE));

/** The outline of a shape: an arc around each vertex, from one edge's normal to the next's. */
function trace({ vertices, radius }: Shape): Path2D {
  const path = new Path2D();
  const normalAngle = (edge: number): number => {
    const from = vertices[edge % vertices.length];
    const to = vertices[(edge + 1) % vertices.length];
    return Math.atan2(from.x - to.x, to.y - from.y);
  };
  vertices.forEach(({ x, y }, i) => {
    if (vertices.length === 1) path.arc(x, y, radius, 0, 2 * Math.PI);
    else if (radius === 0) path.lineTo(x, y);
    else path.arc(x, y, radius, normalAngle(i + vertices.length - 1), normalAngle(i));
  });
  path.closePath();
  return path;
}

/** Draws the host's copy of a world with Canvas 2D. */
export class CanvasPainter implements Painter {
  private readonly context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  private readonly paths = new WeakMap<Shape, Path2D>();

  constructor(
    private readonly registry: Registry,
    private readonly canvas: Canvas,
  ) {
    const context = (canvas as OffscreenCanvas).getContext("2d", { alpha: false });
    if (!context) throw contextTaken("2d");
    this.context = context;
  }

  paint(camera: Camera): void {
    const { context } = this;
    const { width, height } = this.canvas;
    const { model, fixtures } = this.registry;
    const bodies = model.bodies.rows;
    const scale = height / camera.height;
    context.resetTransform();
    context.fillStyle = css(BACKGROUND);
    context.fillRect(0, 0, width, height);

    for (let slot = 0; slot < model.colliders.slotCount; slot++) {
      const shape = fixtures.shapes[slot];
      if (!shape) continue;
      const body = model.colliders.rows[slot * ColliderField.Stride + ColliderField.Body];
      const row = body * BodyField.Stride;
      const x = width / 2 + scale * (bodies[row + BodyField.X] - camera.center.x);
      const y = height / 2 - scale * (bodies[row + BodyField.Y] - camera.center.y);
      const reach = scale * (2 * shape.size + Math.abs(shape.centroid.x) + Math.abs(shape.centroid.y));
      if (x < -reach || x > width + reach || y < -reach || y > height + reach) continue;

      const cos = scale * bodies[row + BodyField.Cos];
      const sin = scale * bodies[row + BodyField.Sin];
      const color = paletteIndex(body, bodies[row + BodyField.Type]);
      const path = this.pathOf(shape);
      const isSegment = shape.type === "segment";
      context.setTransform(cos, -sin, -sin, -cos, x, y);
      context.fillStyle = FILLS[color];
      context.fill(path);
      if (!isSegment && scale * shape.size < MIN_RIMMED_SIZE) continue;
      context.strokeStyle = isSegment ? FILLS[color] : RIMS[color];
      context.lineWidth = (isSegment ? SEGMENT_PIXELS : 1) / scale;
      context.stroke(path);
    }
    context.resetTransform();
  }

  destroy(): void {}

  private pathOf(shape: Shape): Path2D {
    let path = this.paths.get(shape);
    if (!path) this.paths.set(shape, (path = trace(shape)));
    return path;
  }
}
