import { BitSet } from "../../model/bit-set.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { INERT, KEY_BITS, RANK_SLOT_BITS } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { StepPlan } from "../../model/step-plan.ts";
import { Bounds, boxesOverlap, BoxField } from "../broad-phase/bounds.ts";
import { isLeaf, NO_NODE, Tree } from "../broad-phase/tree.ts";
import type { Ray } from "./cast-ray.ts";

/** So many edited colliders may always be loose. */
const LEAST_LOOSE = 16;

/**
 * A tree over the model as the host sees it. It does no work until it is asked, and then only for
 * what has changed. Colliders edited since it was built are kept in a short list and tried one by
 * one, so that a program which edits and asks in turn does not pay for the whole world each time.
 */
export class QueryTree {
  private readonly bounds = new Bounds();
  private readonly tree: Tree;
  private readonly plan = new StepPlan();
  private readonly stack = new Int32Array(KEY_BITS + RANK_SLOT_BITS + 3);
  private readonly loose = new Set<number>();
  private readonly edited = new BitSet();
  /** The colliders that a step or a read-back may have moved, besides those of bodies that are simulated. */
  private readonly unsettled = new BitSet();
  private readonly due = new BitSet();
  private needsBuild = true;
  private bulkRevision = 0;

  constructor(private readonly model: Model) {
    this.tree = new Tree(model);
  }

  /** False while the tree is due to be built anyway. */
  get wantsEdits(): boolean {
    return !this.needsBuild;
  }

  /** To be called when the origin was shifted. */
  noteShift(): void {
    this.needsBuild = true;
  }

  /** To be called when a collider was added, removed, disabled or moved by an edit. */
  noteEdit(slot: number): void {
    if (this.needsBuild) return;
    this.edited.add(slot);
    this.needsBuild = this.edited.size > LEAST_LOOSE + this.model.colliders.slotCount / 2;
  }

  /** Lists the colliders whose fat AABBs meet the box at the start of `box`. */
  overlapping(box: Float64Array): number[] {
    this.refresh();
    const { tree, loose } = this;
    const found = [...loose].filter((slot) => boxesOverlap(this.bounds.boxes, slot * BoxField.Stride, box, 0));
    let leaf = tree.find(tree.root, box, 0);
    for (; leaf !== NO_NODE; leaf = tree.find(tree.escape[leaf], box, 0)) {
      if (!loose.has(tree.child[leaf])) found.push(tree.child[leaf]);
    }
    return found;
  }

  /** Visits the colliders along a ray, the nearer ones first. `visit` may lower the ray's fraction. */
  along(ray: Ray, visit: (slot: number) => void): void {
    this.refresh();
    const { stack, loose } = this;
    const { boxes, child, escape, root } = this.tree;
    for (const slot of loose) if (meetsRay(this.bounds.boxes, slot * BoxField.Stride, ray)) visit(slot);
    let depth = 0;
    for (let part = root; part !== NO_NODE; part = escape[part]) stack[depth++] = part;
    while (depth > 0) {
      const node = stack[--depth];
      if (!meetsRay(boxes, node * BoxField.Stride, ray)) continue;
      const left = child[node];
      if (isLeaf(node)) {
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
  private watch(slot: number): void {
    const { colliders, activity, stateTick } = this.model;
    const body = colliders.rows[slot * ColliderField.Stride + ColliderField.Body] | 0;
    if (activity.islands[body] === INERT && activity.changedAt[body] >= stateTick) this.unsettled.add(slot);
  }

  private fitMovers(): void {
    const { model, bounds, unsettled, due } = this;
    const watched = unsettled.take();
    for (let i = 0; i < watched.count; i++) {
      due.add(watched.slots[i]);
      this.watch(watched.slots[i]);
    }
    model.colliderLists.gather(model.activity.simulated.list(), due);
    const { slots, count } = due.take();
    for (let i = 0; i < count; i++) bounds.fit(model, slots[i], false);
  }

  private refresh(): void {
    const { model, bounds, tree, edited, loose, plan } = this;
    const hasStepped = this.bulkRevision !== model.bulkRevision;
    if (!this.needsBuild && !hasStepped && edited.size === 0) return;
    this.bulkRevision = model.bulkRevision;
    bounds.begin(model);
    plan.describe(model);
    // A query sees all spaces, and is best served by a tree that ignores them.
    plan.hasSpaces = false;
    const { slots, count } = edited.take();
    if (this.needsBuild) {
      this.unsettled.take();
      for (let slot = 0; slot < model.colliders.slotCount; slot++) {
        bounds.fit(model, slot, true);
        this.watch(slot);
      }
      tree.build(bounds.boxes, plan);
      loose.clear();
      this.needsBuild = false;
      return;
    }

    for (let i = 0; i < count; i++) {
      bounds.fit(model, slots[i], true);
      this.watch(slots[i]);
      tree.noteMove(slots[i]);
    }
    bounds.movedCount = 0;
    if (hasStepped) this.fitMovers();
    for (let i = 0; i < bounds.movedCount; i++) tree.noteMove(bounds.moved[i]);
    // A rebuild costs about n, and so do the √n queries between two rebuilds with a list of √n.
    if (tree.isWorn || loose.size + count > LEAST_LOOSE + Math.sqrt(tree.busy.size)) {
      tree.rebuild(bounds.boxes, plan);
      loose.clear();
      return;
    }
    for (let i = 0; i < count; i++) loose.add(slots[i]);
    for (let i = 0; i < bounds.movedCount; i++)
      if (!loose.has(bounds.moved[i])) tree.refit(bounds.moved[i], bounds.boxes);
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
