import { BitSet } from "../../model/bit-set.ts";
import { AWAKE, KEY_BITS, RANK_SLOT_BITS } from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { StepPlan } from "../../model/step-plan.ts";
import { Bounds, boxesOverlap, BoxField, writeTightBox } from "../broad-phase/bounds.ts";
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
  /** The colliders of the bodies that are stirred. */
  private readonly due = new BitSet();
  private readonly tight = new Float64Array(BoxField.Stride);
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

  /** Whether a collider's own box meets the box at the start of `box`. */
  meetsTightly(slot: number, box: Float64Array): boolean {
    writeTightBox(this.model, slot, this.tight);
    return boxesOverlap(this.tight, 0, box, 0);
  }

  /** Lists the bodies that may have moved. One stays stirred while it is awake, or an edit of it is due a read-back. */
  private takeStirred(): BitSet {
    const { bodies, activity, stateTick } = this.model;
    const { stirred, islands, changedAt } = activity;
    activity.findMovedSleepers?.();
    const { slots, count } = stirred.take();
    for (let i = 0; i < count; i++) {
      const body = slots[i];
      bodies.rowsFor(body);
      if (islands[body] === AWAKE || changedAt[body] >= stateTick) stirred.add(body);
    }
    return stirred;
  }

  private refresh(): void {
    const { model } = this;
    const hasStepped = this.bulkRevision !== model.bulkRevision;
    if (!this.needsBuild && !hasStepped && this.edited.size === 0) return;
    this.bulkRevision = model.bulkRevision;
    if (hasStepped) model.colliderLists.gather(this.takeStirred(), this.due);
    this.update();
  }

  private update(): void {
    const { model, bounds, tree, edited, loose, plan } = this;
    bounds.begin(model);
    plan.describe(model);
    // A query sees all spaces, and is best served by a tree that ignores them.
    plan.hasSpaces = false;
    const { slots, count } = edited.take();
    const due = this.due.take();
    if (this.needsBuild) {
      for (let slot = 0; slot < model.colliders.slotCount; slot++) bounds.fit(model, slot, true);
      tree.build(bounds.boxes, plan);
      loose.clear();
      this.needsBuild = false;
      return;
    }

    for (let i = 0; i < count; i++) {
      bounds.fit(model, slots[i], true);
      tree.noteMove(slots[i]);
    }
    bounds.movedCount = 0;
    for (let i = 0; i < due.count; i++) bounds.fit(model, due.slots[i], false);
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
