import { BodyField } from "../../model/body-columns.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { JOINT_PIXELS, SENSOR_OPACITY, SLEEP_SHADE } from "../../shaders/constants.ts";
import type { Body } from "../api/bodies.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { Shape } from "../shapes/shape.ts";
import { writeRewoundPose } from "../stores/state-array.ts";
import type { Registry } from "../world/registry.ts";
import type { Context2D, View } from "./api.ts";
import { AttributeReader } from "./attribute-reader.ts";
import { CanvasBodies } from "./canvas-bodies.ts";
import { overlayPaths } from "./canvas-overlays.ts";
import { CanvasSprites } from "./canvas-sprites.ts";
import {
  type Canvas,
  channelsOf,
  contextTaken,
  type Frame,
  type Heat,
  JOINT_COLOR,
  LINE_COLORS,
  type Painter,
  RIM_SHADE,
} from "./painter.ts";
import type { Atlas } from "./sprites.ts";
import { pixelOf, scaleYOf } from "./view.ts";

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

/** Draws the host's copy of a world with Canvas 2D. */
export class CanvasPainter implements Painter {
  private readonly context: Context2D;
  private readonly paths = new WeakMap<Shape, Path2D>();
  private readonly pose = new Float64Array(4);
  private readonly heatReader: AttributeReader;
  private sprites: CanvasSprites | undefined;
  /** True while a layer is drawn, and after one has thrown, which may leave a `save` without its `restore`. */
  private isUnbalanced = false;

  constructor(
    private readonly registry: Registry,
    private readonly canvas: Canvas,
    private readonly background: number | null,
  ) {
    const alpha = background === null;
    const context = (canvas as HTMLCanvasElement).getContext("2d", { alpha });
    if (!context) throw contextTaken("2d");
    // An OffscreenCanvas's context may lack this method.
    if (alpha && context.getContextAttributes?.().alpha === false) throw contextTaken("transparent 2d");
    this.context = context;
    this.heatReader = new AttributeReader(registry);
  }

  setAtlas(atlas: Atlas | undefined): void {
    this.sprites = atlas && new CanvasSprites(this.registry, atlas);
  }

  expect(heat: Heat | undefined): void {
    this.heatReader.valuesOf(heat?.attribute);
  }

  begin(): void {
    const { context, canvas, background } = this;
    // Setting the size resets the context.
    if (this.isUnbalanced) canvas.width += 0;
    this.isUnbalanced = false;
    context.resetTransform();
    context.fillStyle = css(channelsOf(background ?? 0));
    context[background === null ? "clearRect" : "fillRect"](0, 0, canvas.width, canvas.height);
  }

  paintLayer(layer: (context: Context2D, view: View) => void, view: View): void {
    const { context } = this;
    this.isUnbalanced = true;
    context.save();
    context.beginPath();
    layer(context, view);
    context.restore();
    this.isUnbalanced = false;
  }

  paint(frame: Frame): void {
    const { context, sprites } = this;
    const { model, backend, plugins } = this.registry;
    const { view } = frame;
    for (const plugin of plugins.list) {
      plugin.paintCanvas({ ...frame, ...view, context, scaleY: scaleYOf(view), center: view.camera.center });
    }
    if (frame.overlays.includes("joints")) this.paintJoints(frame);
    const bodies = new CanvasBodies(model, context, frame, this.heatReader.valuesOf(frame.heat?.attribute));
    sprites?.refresh();
    this.paintShapes(bodies);
    sprites?.paint(bodies);

    const list = backend.kind === "cpu" ? backend.engine.broadPhase.list : undefined;
    context.setTransform(...view.worldToPixel);
    context.lineWidth = 1 / view.scale;
    overlayPaths(model, list, frame.overlays, 1 / view.scale).forEach((path, i) => {
      context.strokeStyle = css(channelsOf(LINE_COLORS[i]));
      context.stroke(path);
    });
    context.resetTransform();
    context.lineWidth = 1;
  }

  destroy(): void {}

  private paintShapes(bodies: CanvasBodies): void {
    const { context, sprites } = this;
    const { fixtures } = this.registry;
    fixtures.shapes.forEach((shape, slot) => {
      const body = fixtures.get(slot, FixtureField.Body);
      if (!shape || !fixtures.get(slot, FixtureField.Enabled) || sprites?.covers(body)) return;
      const size = fixtures.get(slot, FixtureField.Scale);
      if (!bodies.place(body, 2 * shape.size + Math.abs(shape.centroid.x) + Math.abs(shape.centroid.y), size)) return;

      const scale = size * bodies.frame.view.scale;
      const shade = bodies.isDimmed(body) ? SLEEP_SHADE : 1;
      const channels = bodies.channelsOf(body);
      const path = this.pathOf(shape);
      const isLine = shape.area === 0;
      context.globalAlpha = fixtures.get(slot, FixtureField.Sensor) ? SENSOR_OPACITY : 1;
      context.fillStyle = css(channels, shade);
      context.fill(path);
      // Pieces get no rim, so that a concave shape looks whole.
      if (!isLine && (scale * shape.size < MIN_RIMMED_SIZE || shape.children.length > 0)) return;
      context.strokeStyle = css(channels, shade * (isLine ? 1 : RIM_SHADE));
      context.lineWidth = (isLine ? LINE_PIXELS : 1) / scale;
      context.stroke(path);
    });
    context.globalAlpha = 1;
  }

  /** From anchor A to anchor B, by way of any ground anchors. */
  private paintJoints({ view, rewind }: Frame): void {
    const { context, pose } = this;
    const { model, joints } = this.registry;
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
        if (!point) return;
        const { x, y } = pixelOf(view, point.x, point.y);
        path[i === 0 ? "moveTo" : "lineTo"](x, y);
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
