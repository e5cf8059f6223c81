import { SPECULATIVE_DISTANCE } from "../constants.ts";
import { withRoom } from "../math/grow.ts";
import { BodyField, ColliderField, VertexField } from "../model/fields.ts";
import type { Model } from "../model/model.ts";

export const enum BoxField {
  MinX,
  MinY,
  MaxX,
  MaxY,
  Stride,
}

/** Whether the box that starts at `a` in `boxesA` meets the one that starts at `b` in `boxesB`. */
export function boxesOverlap(boxesA: Float64Array, a: number, boxesB: Float64Array, b: number): boolean {
  return (
    boxesA[a + BoxField.MinX] <= boxesB[b + BoxField.MaxX] &&
    boxesB[b + BoxField.MinX] <= boxesA[a + BoxField.MaxX] &&
    boxesA[a + BoxField.MinY] <= boxesB[b + BoxField.MaxY] &&
    boxesB[b + BoxField.MinY] <= boxesA[a + BoxField.MaxY]
  );
}

/** Makes the box that starts at `at` one that meets nothing. */
function emptyBox(boxes: Float64Array, at: number): void {
  boxes[at + BoxField.MinX] = boxes[at + BoxField.MinY] = Infinity;
  boxes[at + BoxField.MaxX] = boxes[at + BoxField.MaxY] = -Infinity;
}

/**
 * A roomy box around each collider. It stays put until the collider reaches its edge, so in a quiet
 * world few boxes move, and only those search for new pairs.
 */
export class Bounds {
  boxes = new Float64Array(0);
  /** For a box that moved in this step: where it was. Empty for a renewed collider. */
  formerBoxes = new Float64Array(0);
  /** The tick at which each box last moved. */
  movedAt = new Float64Array(0);
  /** The colliders whose boxes moved in this step. */
  moved = new Int32Array(0);
  movedCount = 0;

  update(model: Model): void {
    const count = model.colliders.slotCount;
    const boxes = (this.boxes = withRoom(this.boxes, count * BoxField.Stride));
    this.formerBoxes = withRoom(this.formerBoxes, count * BoxField.Stride);
    this.movedAt = withRoom(this.movedAt, count);
    this.moved = withRoom(this.moved, count);
    this.movedCount = 0;
    const colliders = model.colliders.rows;
    const bodies = model.bodies.rows;
    const vertices = model.vertices.rows;

    for (let slot = 0; slot < count; slot++) {
      const collider = slot * ColliderField.Stride;
      const box = slot * BoxField.Stride;
      const vertexCount = colliders[collider + ColliderField.VertexCount] | 0;
      const isRenewed = colliders[collider + ColliderField.RenewedAt] === model.tick;
      if (isRenewed) emptyBox(boxes, box);
      if (vertexCount === 0) {
        if (isRenewed) this.noteMove(slot, model.tick);
        continue;
      }

      const body = (colliders[collider + ColliderField.Body] | 0) * BodyField.Stride;
      const cos = bodies[body + BodyField.Cos];
      const sin = bodies[body + BodyField.Sin];
      let minX = Infinity;
      let minY = Infinity;
      let maxX = -Infinity;
      let maxY = -Infinity;
      let vertex = (colliders[collider + ColliderField.FirstVertex] | 0) * VertexField.Stride;
      for (let i = 0; i < vertexCount; i++, vertex += VertexField.Stride) {
        const x = cos * vertices[vertex + VertexField.X] - sin * vertices[vertex + VertexField.Y];
        const y = sin * vertices[vertex + VertexField.X] + cos * vertices[vertex + VertexField.Y];
        if (x < minX) minX = x;
        if (x > maxX) maxX = x;
        if (y < minY) minY = y;
        if (y > maxY) maxY = y;
      }
      const reach = colliders[collider + ColliderField.Radius] + SPECULATIVE_DISTANCE / 2;
      minX += bodies[body + BodyField.X] - reach;
      minY += bodies[body + BodyField.Y] - reach;
      maxX += bodies[body + BodyField.X] + reach;
      maxY += bodies[body + BodyField.Y] + reach;
      const stillFits =
        boxes[box + BoxField.MinX] <= minX &&
        boxes[box + BoxField.MinY] <= minY &&
        boxes[box + BoxField.MaxX] >= maxX &&
        boxes[box + BoxField.MaxY] >= maxY;
      if (stillFits) continue;

      this.noteMove(slot, model.tick);
      const margin = colliders[collider + ColliderField.Margin];
      boxes[box + BoxField.MinX] = minX - margin;
      boxes[box + BoxField.MinY] = minY - margin;
      boxes[box + BoxField.MaxX] = maxX + margin;
      boxes[box + BoxField.MaxY] = maxY + margin;
    }
  }

  private noteMove(slot: number, tick: number): void {
    const box = slot * BoxField.Stride;
    for (let field = 0; field < BoxField.Stride; field++) this.formerBoxes[box + field] = this.boxes[box + field];
    this.movedAt[slot] = tick;
    this.moved[this.movedCount++] = slot;
  }
}
