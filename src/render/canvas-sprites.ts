import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import { SLEEP_SHADE } from "../../shaders/constants.ts";
import type { Registry } from "../world/registry.ts";
import { AttributeReader } from "./attribute-reader.ts";
import type { CanvasBodies } from "./canvas-bodies.ts";
import { type Atlas, blankImage, FrameField } from "./sprites.ts";

/** A frame as an image of its own, since `drawImage` blends a source rectangle's edges with what lies beside them. */
function cutOut({ image, frames }: Atlas, frame: number, isDimmed: boolean): OffscreenCanvas {
  const [x, y, width, height] = frames.subarray(frame * FrameField.Stride + FrameField.Region);
  const context = blankImage(width, height);
  context.drawImage(image, -x, -y);
  context.globalCompositeOperation = "source-atop";
  context.globalAlpha = 1 - SLEEP_SHADE;
  if (isDimmed) context.fillRect(0, 0, width, height);
  return context.canvas;
}

/** Draws an atlas's frames over bodies with Canvas 2D. */
export class CanvasSprites {
  private readonly reader: AttributeReader;
  private frameNumbers: ArrayLike<number> | undefined;
  /** For each body, -min.x, -min.y, max.x and max.y in its own frame. */
  private boxes = new Float64Array(0);
  /** For each frame that has been drawn: as it is, and then dimmed. */
  private readonly cutOuts: (OffscreenCanvas | undefined)[] = [];

  constructor(
    registry: Registry,
    private readonly atlas: Atlas,
  ) {
    this.reader = new AttributeReader(registry);
    this.refresh();
  }

  /** Fetches the bodies' frame numbers. */
  refresh(): void {
    const { frameOf } = this.atlas;
    this.frameNumbers = frameOf instanceof Uint32Array ? frameOf : this.reader.valuesOf(frameOf);
  }

  covers(body: number): boolean {
    return this.frameNumberOf(body) < this.atlas.frameCount;
  }

  paint(bodies: CanvasBodies): void {
    const { context, model } = bodies;
    const { atlas, cutOuts } = this;
    const boxes = this.measureBoxes(model);
    const isUp = bodies.frame.view.yAxis === "up";
    context.imageSmoothingEnabled = atlas.smooth;
    for (let body = 0; body < model.bodies.slotCount; body++) {
      if (boxes[4 * body] === -Infinity) continue;
      const frame = this.frameNumberOf(body);
      const given = atlas.frames.subarray(
        frame * FrameField.Stride + FrameField.Sides,
        (frame + 1) * FrameField.Stride,
      );
      const [left, below, right, above] = given.some(Boolean) ? given : boxes.subarray(4 * body, 4 * body + 4);
      if (!bodies.place(body, Math.max(left, right) + Math.max(below, above))) continue;
      if (isUp) context.scale(1, -1);
      const isDimmed = bodies.isDimmed(body);
      const image = (cutOuts[2 * frame + Number(isDimmed)] ??= cutOut(atlas, frame, isDimmed));
      context.drawImage(image, -left, isUp ? -above : -below, left + right, below + above);
    }
    context.imageSmoothingEnabled = true;
  }

  private frameNumberOf(body: number): number {
    return this.frameNumbers?.[body * this.atlas.frameStride] ?? Infinity;
  }

  /** A body with no sprite or no shape is left with -Infinity. */
  private measureBoxes({ bodies, colliders, vertices }: Model): Float64Array {
    const boxes = (this.boxes = withRoom(this.boxes, 4 * bodies.slotCount).fill(-Infinity));
    const { rows } = colliders;
    for (let row = 0; row < colliders.slotCount * ColliderField.Stride; row += ColliderField.Stride) {
      const body = rows[row + ColliderField.Body];
      const radius = rows[row + ColliderField.Radius];
      if (!this.covers(body)) continue;
      for (let i = 0; i < rows[row + ColliderField.VertexCount]; i++) {
        const vertex = (rows[row + ColliderField.FirstVertex] + i) * VertexField.Stride;
        for (let axis = 0, at = 4 * body; axis < 2; axis++, at++) {
          const coordinate = vertices.rows[vertex + VertexField.X + axis];
          boxes[at] = Math.max(boxes[at], radius - coordinate);
          boxes[at + 2] = Math.max(boxes[at + 2], radius + coordinate);
        }
      }
    }
    return boxes;
  }
}
