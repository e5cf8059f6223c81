import { BodyField } from "../../model/body-columns.ts";
import { DYNAMIC, GONE } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { JOINT_PIXELS, SENSOR_OPACITY, SLEEP_SHADE } from "../../shaders/constants.ts";
import type { Body } from "../api/bodies.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Shape } from "../shapes/shape.ts";
import { writeRewoundPose } from "../stores/state-array.ts";
import type { Registry } from "../world/registry.ts";
import { overlayPaths } from "./canvas-overlays.ts";
import {
  BACKGROUND,
  type Canvas,
  channelsOf,
  contextTaken,
  type Frame,
  JOINT_COLOR,
  LINE_COLORS,
  type Painter,
  paletteColor,
  RAMP,
  RIM_SHADE,
} from "./painter.ts";

/** Shapes smaller than this get no rim, which would hide them, pixels. */
const MIN_RIMMED_SIZE = 4;
const LINE_PIXELS = 1.5;

const css = (channels: number[], shade = 1): string =>
  `rgb(${channels.map((channel) => Math.round(channel * shade)).join(" ")})`;

/** Adds the outline of a convex shape: an arc around each vertex, from one edge's normal to the next's. */
function trace(path: Path2D, { vertices, radius }: Shape): void {
  const normalAngle = (edge: number): number => {
    const from = vertices[edge % vertices.length];
    const to = vertices[(edge + 1) % vertices.length];
    return Math.atan2(from.x - to.x, to.y - from.y);
  };
  const piece = new Path2D();
  vertices.forEach(({ x, y }, i) => {
    if (vertices.length === 1) piece.arc(x, y, radius, 0, 2 * Math.PI);
    else if (radius === 0) piece.lineTo(x, y);
    else piece.arc(x, y, radius, normalAngle(i + vertices.length - 1), normalAngle(i));
  });
  piece.closePath();
  path.addPath(piece);
}

function channelsOfBody(bodies: Float64Array, body: number, { heatPerSpeed, colors }: Frame): number[] {
  const row = body * BodyField.Stride;
  if (heatPerSpeed === 0 || bodies[row + BodyField.Type] !== DYNAMIC) {
    return channelsOf(colors[body] || paletteColor(body, bodies[row + BodyField.Type]));
  }
  const speed = Math.hypot(bodies[row + BodyField.VelocityX], bodies[row + BodyField.VelocityY]);
  const heat = (RAMP.length - 1) * Math.min(1, speed * heatPerSpeed);
  const stop = Math.min(Math.floor(heat), RAMP.length - 2);
  const next = channelsOf(RAMP[stop + 1]);
  return channelsOf(RAMP[stop]).map((channel, i) => channel + (next[i] - channel) * (heat - stop));
}

/** Draws the host's copy of a world with Canvas 2D. */
export class CanvasPainter implements Painter {
  private readonly context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  private readonly paths = new WeakMap<Shape, Path2D>();
  private readonly pose = new Float64Array(4);

  constructor(
    private readonly registry: Registry,
    private readonly canvas: Canvas,
  ) {
    const context = (canvas as OffscreenCanvas).getContext("2d", { alpha: false });
    if (!context) throw contextTaken("2d");
    this.context = context;
  }

  paint(frame: Frame): void {
    const { context, pose } = this;
    const { width, height } = this.canvas;
    const { model, fixtures } = this.registry;
    const { camera } = frame;
    const bodies = model.bodies.rows;
    const scale = height / camera.height;
    const dimsSleepers = frame.overlays.includes("sleep");
    context.resetTransform();
    context.fillStyle = css(channelsOf(BACKGROUND));
    context.fillRect(0, 0, width, height);

    for (const plugin of this.registry.plugins.list) {
      plugin.paintCanvas({ ...frame, context, width, height, scale, center: camera.center });
    }
    if (frame.overlays.includes("joints")) this.paintJoints(frame);
    fixtures.shapes.forEach((shape, slot) => {
      const body = fixtures.get(slot, FixtureField.Body);
      if (!shape || !bodies[body * BodyField.Stride + BodyField.Enabled]) return;
      writeRewoundPose(bodies, body * BodyField.Stride, frame.rewind, pose);
      const x = width / 2 + scale * (pose[0] - camera.center.x);
      const y = height / 2 - scale * (pose[1] - camera.center.y);
      const reach = scale * (2 * shape.size + Math.abs(shape.centroid.x) + Math.abs(shape.centroid.y));
      if (x < -reach || x > width + reach || y < -reach || y > height + reach) return;

      const shade = dimsSleepers && model.activity.islands[body] < GONE ? SLEEP_SHADE : 1;
      const channels = channelsOfBody(bodies, body, frame).map((channel) => shade * channel);
      const path = this.pathOf(shape);
      const isLine = shape.area === 0;
      context.setTransform(scale * pose[2], -scale * pose[3], -scale * pose[3], -scale * pose[2], x, y);
      context.globalAlpha = fixtures.get(slot, FixtureField.Sensor) ? SENSOR_OPACITY : 1;
      context.fillStyle = css(channels);
      context.fill(path);
      // Pieces get no rim, so that a concave shape looks whole.
      if (!isLine && (scale * shape.size < MIN_RIMMED_SIZE || shape.children.length > 0)) return;
      context.strokeStyle = css(channels, isLine ? 1 : RIM_SHADE);
      context.lineWidth = (isLine ? LINE_PIXELS : 1) / scale;
      context.stroke(path);
    });
    context.globalAlpha = 1;
    const { backend } = this.registry;
    const list = backend.kind === "cpu" ? backend.engine.broadPhase.list : undefined;
    context.setTransform(
      scale,
      0,
      0,
      -scale,
      width / 2 - scale * camera.center.x,
      height / 2 + scale * camera.center.y,
    );
    context.lineWidth = 1 / scale;
    overlayPaths(model, list, frame.overlays, 1 / scale).forEach((path, i) => {
      context.strokeStyle = css(channelsOf(LINE_COLORS[i]));
      context.stroke(path);
    });
    context.resetTransform();
  }

  destroy(): void {}

  /** From anchor A to anchor B, by way of any ground anchors. */
  private paintJoints({ camera: { center, height }, rewind }: Frame): void {
    const { context, pose, canvas } = this;
    const { model, joints } = this.registry;
    const scale = canvas.height / height;
    const anchorOn = ({ index }: Body, { x, y }: Vec2): Vec2 => {
      writeRewoundPose(model.bodies.rows, index * BodyField.Stride, rewind, pose);
      return { x: pose[0] + pose[2] * x - pose[3] * y, y: pose[1] + pose[3] * x + pose[2] * y };
    };
    const path = new Path2D();
    for (const { type, bodyA, bodyB, values } of joints.live.values()) {
      if (type === "gear" || !bodyA.enabled || !bodyB.enabled) continue;
      const start =
        typeof values.target === "object" ? values.target : anchorOn(bodyA, values.linearOffset ?? values.localAnchorA);
      [start, values.groundAnchorA, values.groundAnchorB, anchorOn(bodyB, values.localAnchorB)].forEach((point, i) => {
        if (point)
          path[i === 0 ? "moveTo" : "lineTo"](
            canvas.width / 2 + scale * (point.x - center.x),
            canvas.height / 2 - scale * (point.y - center.y),
          );
      });
    }
    context.strokeStyle = css(channelsOf(JOINT_COLOR));
    context.lineWidth = JOINT_PIXELS;
    context.stroke(path);
  }

  private pathOf(shape: Shape): Path2D {
    let path = this.paths.get(shape);
    if (!path) {
      this.paths.set(shape, (path = new Path2D()));
      for (const piece of shape.children.length > 0 ? shape.children : [shape]) trace(path, piece);
    }
    return path;
  }
}
