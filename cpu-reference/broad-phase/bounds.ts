import { BitSet } from "../../model/bit-set.ts";
import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { AWAKE, DISABLED, GONE, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";
import type { Model } from "../../model/model.ts";
import type { StepPlan } from "../../model/step-plan.ts";
import type { Wasm } from "../wasm/wasm.ts";
import { CourseField, Courses } from "./courses.ts";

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
export function emptyBox(boxes: Float64Array, at: number): void {
  boxes[at + BoxField.MinX] = boxes[at + BoxField.MinY] = Infinity;
  boxes[at + BoxField.MaxX] = boxes[at + BoxField.MaxY] = -Infinity;
}

/** Writes the smallest box around a collider to the start of `out`. */
export function writeTightBox(model: Model, slot: number, out: Float64Array): void {
  const colliders = model.colliders.rows;
  const vertices = model.vertices.rows;
  const collider = slot * ColliderField.Stride;
  const bodySlot = colliders[collider + ColliderField.Body] | 0;
  const bodies = model.bodies.rowsFor(bodySlot);
  const body = bodySlot * BodyField.Stride;
  const cos = bodies[body + BodyField.Cos];
  const sin = bodies[body + BodyField.Sin];
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let vertex = (colliders[collider + ColliderField.FirstVertex] | 0) * VertexField.Stride;
  for (let left = colliders[collider + ColliderField.VertexCount] | 0; left > 0; left--, vertex += VertexField.Stride) {
    const x = cos * vertices[vertex + VertexField.X] - sin * vertices[vertex + VertexField.Y];
    const y = sin * vertices[vertex + VertexField.X] + cos * vertices[vertex + VertexField.Y];
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
  }
  const radius = colliders[collider + ColliderField.Radius];
  out[BoxField.MinX] = bodies[body + BodyField.X] + minX - radius;
  out[BoxField.MinY] = bodies[body + BodyField.Y] + minY - radius;
  out[BoxField.MaxX] = bodies[body + BodyField.X] + maxX + radius;
  out[BoxField.MaxY] = bodies[body + BodyField.Y] + maxY + radius;
}

/**
 * A fat AABB around each collider. It stays put until the collider reaches its edge, so in a quiet
 * world few boxes move, and only those search for new pairs. A fast collider's box holds its course too.
 */
export class Bounds {
  boxes = new Float64Array(0);
  /** For a box that moved in this step: where it was. Empty for a renewed collider. */
  formerBoxes = new Float64Array(0);
  /** The tick at which each box last moved. */
  movedAt = new Float64Array(0);
  /** How far each collider can move before it leaves its box, m. */
  slack = new Float64Array(0);
  readonly courses = new Courses();
  /** The colliders whose boxes moved in this step. */
  moved = new Int32Array(0);
  movedCount = 0;
  /** The colliders whose boxes need a look in this step. */
  readonly due = new BitSet();
  /** If `due` holds only the simulated colliders, the revision of those; or -1. */
  private listedAt = -1;
  private readonly tight = new Float64Array(BoxField.Stride);

  listDue(model: Model, looksAtAll: boolean): BitSet {
    const { activity, colliderLists } = model;
    const isPlain = !looksAtAll && !model.hasEdits && activity.changed.count === 0;
    if (isPlain && this.listedAt === activity.revision) return this.due;
    this.listedAt = isPlain ? activity.revision : -1;
    const due = this.due.addAll(model.edited);
    for (let slot = 0; looksAtAll && slot < model.colliders.slotCount; slot++) due.add(slot);
    colliderLists.gather(activity.simulated.list(), due);
    colliderLists.gather(activity.changed, due);
    return due.take();
  }

  update(model: Model, plan: StepPlan, wasm: Wasm): void {
    this.begin(model);
    const loops = wasm.bind();
    if (loops) this.movedCount = loops.fitBoxes(this.due.count, plan.isShifted);
    else this.fitDue(model, plan);
  }

  private fitDue(model: Model, plan: StepPlan): void {
    const { tick, isShifted, hasEdits } = model;
    const { islands, changedAt } = model.activity;
    const colliders = model.colliders.rows;
    const { slots, count } = this.due;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const collider = slot * ColliderField.Stride;
      const body = colliders[collider + ColliderField.Body] | 0;
      const isRenewed = hasEdits && colliders[collider + ColliderField.RenewedAt] === tick;
      if (isRenewed) emptyBox(this.boxes, slot * BoxField.Stride);
      if (isRenewed || isShifted || islands[body] === AWAKE || changedAt[body] === tick) {
        if (islands[body] === GONE) this.empty(slot, tick);
        else this.fit(model, slot, isRenewed || isShifted, this.courses.plot(model, slot, plan));
      }
    }
  }

  /** Whether two colliders can have no contact in this step, since their boxes overlap by less than their slacks. */
  areClear(a: number, b: number): boolean {
    const { boxes, slack } = this;
    let overlap = Infinity;
    for (let i = a * BoxField.Stride, j = b * BoxField.Stride; i < a * BoxField.Stride + BoxField.MaxX; i++, j++)
      overlap = Math.min(overlap, boxes[i + BoxField.MaxX] - boxes[j], boxes[j + BoxField.MaxX] - boxes[i]);
    return overlap < slack[a] + slack[b];
  }

  /** Puts the boxes that have moved in this step back. */
  undo(): void {
    for (const slot of this.moved.subarray(0, this.movedCount)) {
      this.boxes.set(
        this.formerBoxes.subarray(slot * BoxField.Stride, (slot + 1) * BoxField.Stride),
        slot * BoxField.Stride,
      );
      this.movedAt[slot] = 0;
    }
  }

  /** Makes room for the model's colliders, and starts a new list of moves. */
  begin(model: Model): void {
    // After a rewind, a tree may still have leaves for slots past the last.
    const count = model.colliders.capacity;
    this.boxes = withRoom(this.boxes, count * BoxField.Stride);
    this.formerBoxes = withRoom(this.formerBoxes, count * BoxField.Stride);
    this.movedAt = withRoom(this.movedAt, count);
    this.slack = withRoom(this.slack, count);
    this.moved = withRoom(this.moved, count);
    this.courses.reserve(count);
    this.movedCount = 0;
  }

  /** Moves a collider's box if it no longer fits, or if `isForced`. */
  fit(model: Model, slot: number, isForced: boolean, isFast = false): void {
    const { boxes, tight } = this;
    const colliders = model.colliders.rows;
    const collider = slot * ColliderField.Stride;
    const box = slot * BoxField.Stride;
    if (colliders[collider + ColliderField.VertexCount] === 0 || colliders[collider + ColliderField.Flags] & DISABLED) {
      if (isForced) this.empty(slot, model.tick);
      return;
    }

    writeTightBox(model, slot, tight);
    if (isFast) this.stretchOverCourse(slot * CourseField.Stride);
    const reach = (SPECULATIVE_DISTANCE / 2) * colliders[collider + ColliderField.Unit];
    const slack = Math.min(
      Math.min(tight[BoxField.MinX] - boxes[box + BoxField.MinX], tight[BoxField.MinY] - boxes[box + BoxField.MinY]),
      Math.min(boxes[box + BoxField.MaxX] - tight[BoxField.MaxX], boxes[box + BoxField.MaxY] - tight[BoxField.MaxY]),
    );
    this.slack[slot] = slack - reach;
    if (slack >= reach && !isForced) return;

    this.noteMove(slot, model.tick);
    const room = reach + (this.slack[slot] = colliders[collider + ColliderField.Margin]);
    boxes[box + BoxField.MinX] = tight[BoxField.MinX] - room;
    boxes[box + BoxField.MinY] = tight[BoxField.MinY] - room;
    boxes[box + BoxField.MaxX] = tight[BoxField.MaxX] + room;
    boxes[box + BoxField.MaxY] = tight[BoxField.MaxY] + room;
  }

  private stretchOverCourse(course: number): void {
    const { rows } = this.courses;
    const seen = 1 - rows[course + CourseField.Unseen];
    const swing = rows[course + CourseField.Swing];
    for (let axis = 0; axis < 2; axis++) {
      const shift = rows[course + CourseField.ShiftX + axis];
      this.tight[BoxField.MinX + axis] += seen * (Math.min(shift, 0) - swing);
      this.tight[BoxField.MaxX + axis] += seen * (Math.max(shift, 0) + swing);
    }
  }

  private empty(slot: number, tick: number): void {
    this.noteMove(slot, tick);
    emptyBox(this.boxes, slot * BoxField.Stride);
  }

  private noteMove(slot: number, tick: number): void {
    const box = slot * BoxField.Stride;
    for (let field = 0; field < BoxField.Stride; field++) this.formerBoxes[box + field] = this.boxes[box + field];
    this.movedAt[slot] = tick;
    this.moved[this.movedCount++] = slot;
  }
}
