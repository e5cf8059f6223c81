import { ColliderField } from "../../model/collider-columns.ts";
import { INERT, KEY_BITS, RANK_SLOT_BITS } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { StepPlan } from "../../model/step-plan.ts";
import { Bounds, boxesOverlap, BoxField } from "../broad-phase/bounds.ts";
import { NO_NODE, Tree } from "../broad-phase/tree.ts";
import type { Ray } from "./cast-ray.ts";

/**
 * A tree over the model as the host sees it. It does no work until it is asked, and then only for
 * what has changed. Colliders edited since it was built are kept in a short list and tried one by
 * one, so that a program which edits and asks in turn does not pay for the whole world each time.
 */
export class QueryTree {
  private readonly bounds = new Bounds();
  private readonly tree: Tree;
  private readonly plan = new StepPlan();
  private readonly stack = new Int32Array(KEY_BITS + RANK_SLOT_BITS + 2);
  private readonly loose = new Set<number>();
  private readonly edited = new Set<number>();
  private needsRebuild = true;
  private bulkRevision = 0;
  private fittedTick = 0;

  constructor(private readonly model: Model) {
    this.tree = new Tree(model.colliders);
  }

  /** False while the tree is due to be rebuilt anyway. */
  get wantsEdits(): boolean {
    return !this.needsRebuild;
  }

  /** To be called when the origin was shifted. */
  noteShift(): void {
    this.needsRebuild = true;
  }

  /** To be called when a collider was added, removed, disabled or moved by an edit. */
  noteEdit(slot: number): void {
    if (this.needsRebuild) return;
    this.edited.add(slot);
    this.loose.add(slot);
    // A rebuild costs about n, and so do the √n queries between two rebuilds with a list of √n.
    this.needsRebuild = this.loose.size > 16 + Math.sqrt(this.tree.leafCount);
  }

  /** Lists the colliders whose fat AABBs meet the box at the start of `box`. */
  overlapping(box: Float64Array): number[] {
    this.refresh();
    const { tree, loose } = this;
    const found = [...loose].filter((slot) => boxesOverlap(this.bounds.boxes, slot * BoxField.Stride, box, 0));
    let leaf = tree.leafCount > 0 ? tree.find(0, box, 0) : NO_NODE;
    for (; leaf !== NO_NODE; leaf = tree.find(tree.escape[leaf], box, 0)) {
      if (!loose.has(tree.child[leaf])) found.push(tree.child[leaf]);
    }
    return found;
  }

  /** Visits the colliders along a ray, the nearer ones first. `visit` may lower the ray's fraction. */
  along(ray: Ray, visit: (slot: number) => void): void {
    this.refresh();
    const { stack, loose } = this;
    const { boxes, child, escape, leafCount } = this.tree;
    for (const slot of loose) if (meetsRay(this.bounds.boxes, slot * BoxField.Stride, ray)) visit(slot);
    stack[0] = 0;
    for (let depth = Math.min(leafCount, 1); depth > 0;) {
      const node = stack[--depth];
      if (!meetsRay(boxes, node * BoxField.Stride, ray)) continue;
      const left = child[node];
      if (node >= leafCount - 1) {
        if (loose.size === 0 || !loose.has(left)) visit(left);
        continue;
      }
      const right = escape[left];
      const leftIsNearer =
        progressOf(boxes, left * BoxField.Stride, ray) < progressOf(boxes, right * BoxField.Stride, ray);
      stack[depth++] = leftIsNearer ? right : left;
      stack[depth++] = leftIsNearer ? left : right;
    }
  }

  /** A static body moves only by an edit. But one that has just become static may still be due a read-back. */
  private fitMovers(): void {
    const { model, bounds, fittedTick } = this;
    const { islands, changedAt } = model.activity;
    for (let slot = 0; slot < model.colliders.slotCount; slot++) {
      const body = model.colliders.rows[slot * ColliderField.Stride + ColliderField.Body] | 0;
      if (islands[body] !== INERT || changedAt[body] >= fittedTick) bounds.fit(model, slot, false);
    }
    this.fittedTick = model.stateTick;
  }

  private refresh(): void {
    const { model, bounds, tree, edited } = this;
    const hasStepped = this.bulkRevision !== model.bulkRevision;
    if (!this.needsRebuild && !hasStepped && edited.size === 0) return;
    const count = model.colliders.slotCount;
    this.bulkRevision = model.bulkRevision;
    bounds.begin(model);
    if (!this.needsRebuild) {
      for (const slot of edited) bounds.fit(model, slot, true);
      bounds.movedCount = 0;
      if (hasStepped) this.fitMovers();
      tree.moveCount += bounds.movedCount;
    }
    edited.clear();
    if (!this.needsRebuild && !tree.isWorn) {
      for (let i = 0; i < bounds.movedCount; i++) {
        if (bounds.moved[i] < tree.leafCount) tree.refit(bounds.moved[i], bounds.boxes);
      }
      return;
    }

    bounds.movedCount = 0;
    for (let slot = 0; slot < count; slot++) bounds.fit(model, slot, true);
    this.plan.describe(model);
    // A query sees all spaces, and is best served by a tree that ignores them.
    this.plan.hasSpaces = false;
    tree.build(bounds.boxes, this.plan);
    this.loose.clear();
    this.needsRebuild = false;
  }
}

/** Tests the three axes that can separate a ray from a box: x, y and the ray's own normal. */
function meetsRay(boxes: Float64Array, box: number, { x, y, dx, dy, fraction }: Ray): boolean {
  const minX = boxes[box + BoxField.MinX] - x;
  const minY = boxes[box + BoxField.MinY] - y;
  const maxX = boxes[box + BoxField.MaxX] - x;
  const maxY = boxes[box + BoxField.MaxY] - y;
  if (dx > 0 ? minX > fraction * dx || maxX < 0 : minX > 0 || maxX < fraction * dx) return false;
  if (dy > 0 ? minY > fraction * dy || maxY < 0 : minY > 0 || maxY < fraction * dy) return false;
  return (
    Math.abs(dx * (minY + maxY) - dy * (minX + maxX)) <= Math.abs(dx) * (maxY - minY) + Math.abs(dy) * (maxX - minX)
  );
}

/** Orders boxes by how far along a ray their middles lie. */
function progressOf(boxes: Float64Array, box: number, { dx, dy }: Ray): number {
  return (
    dx * (boxes[box + BoxField.MinX] + boxes[box + BoxField.MaxX]) +
    dy * (boxes[box + BoxField.MinY] + boxes[box + BoxField.MaxY])
  );
}
