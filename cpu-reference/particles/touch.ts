import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { ON_DYNAMIC_BODY, ON_STATIC_BODY, ONE_SIDED, ONE_WAY, ONE_WAY_COSINE, SENSOR } from "../../model/constants.ts";
import { passesFilter } from "../../model/filter.ts";
import type { Model } from "../../model/model.ts";
import { CLEARANCE, MAX_DENSITY_WEIGHT, MAX_TOUCHES, SINKING_SHARE, SKIN } from "../../model/particles/constants.ts";
import { type Fluid, type FluidPlan, ParticleField } from "../../model/particles/fluid.ts";
import { BoxField } from "../broad-phase/bounds.ts";
import { NO_NODE, type Tree } from "../broad-phase/tree.ts";
import { Path } from "../continuous/path.ts";
import { Separation } from "../narrow-phase/separation.ts";
import { Hull } from "../narrow-phase/manifold.ts";
import type { SolverState } from "../solver/state.ts";
import type { Neighbours } from "./neighbours.ts";
import { type Scratch, TouchField, WorkField } from "./scratch.ts";

/** Particles search the tree this many at a time, before any searches by itself. */
const RUN = 8;

/** The share of a move that stops half a skin short of a shape, if that is less than `share`. */
function shortened(share: number, gap: number, closing: number, { diameter }: FluidPlan): number {
  const room = Math.max(gap - (SKIN * diameter) / 2, 0);
  return gap > 0 && closing * share > room ? room / closing : share;
}

/** Finds the shapes near particles. The bodies have taken their step, and are seen where they were at each substep. */
export class Toucher {
  /** The move that `keepOutOfStatics` shortens. */
  moveX = 0;
  moveY = 0;
  /** The share of the bodies' step to take back. */
  private rewind = 0;
  private readonly path = new Path();
  /** That of `path`, if it was selected in this substep. */
  private hull: Hull | undefined;
  private readonly point = new Hull();
  private readonly separation: Separation;
  private readonly box = new Float64Array(BoxField.Stride);

  constructor(
    private readonly model: Model,
    private readonly tree: Tree,
    private readonly state: SolverState,
  ) {
    this.separation = new Separation(model.unit);
    this.point.count = 1;
  }

  begin(substep: number, { substeps }: FluidPlan): void {
    this.rewind = 1 - substep / substeps;
    this.hull = undefined;
  }

  /** Gives slack to the particles that are far from every shape's path. */
  findSlack(neighbours: Neighbours, { slack }: Scratch, plan: FluidPlan): void {
    const { order, liveCount } = neighbours;
    for (let first = 0; first < liveCount; first += RUN) {
      const end = Math.min(first + RUN, liveCount);
      this.enclose(neighbours, first, end, plan);
      const areClear = this.tree.find(this.tree.root, this.box, 0) === NO_NODE;
      for (let place = first; place < end; place++) {
        slack[order[place]] = CLEARANCE * plan.diameter;
        if (!areClear) this.takeUpSlack(neighbours, place, slack, plan);
      }
    }
  }

  /** Lists each particle's touches, adds their weights, and counts them for each dynamic body. */
  touchAll({ particles }: Fluid, { buckets }: Neighbours, scratch: Scratch, plan: FluidPlan): void {
    const { tree, box } = this;
    const { work, touches, touchCounts, bodyCounts, slack } = scratch;
    const { slotCount } = particles;
    const colliders = this.model.colliders.rows;
    for (let slot = 0; slot < slotCount; slot++) {
      if (slack[slot] > 0 || buckets[slot] < 0) continue;
      this.aim(particles.rows, slot, plan);
      for (let leaf = tree.find(tree.root, box, 0); leaf !== NO_NODE; leaf = tree.find(tree.escape[leaf], box, 0)) {
        if (this.measure(tree.child[leaf], 0, plan)) this.list(slot, scratch, plan);
      }
      if (touchCounts[slot] > 0) scratch.touching[scratch.touchingCount++] = slot;
      for (let i = 0; i < touchCounts[slot]; i++) {
        const touch = (slot * MAX_TOUCHES + i) * TouchField.Stride;
        const collider = (touches[touch + TouchField.Collider] | 0) * ColliderField.Stride;
        const isDynamic = (colliders[collider + ColliderField.Flags] & ON_DYNAMIC_BODY) !== 0;
        const gap = touches[touch + TouchField.Gap];
        const weight = Math.max(0, 1 - Math.max(0, gap) / plan.diameter);
        const mirrored = Math.min(Math.max(0, 2 * weight - 1), isDynamic ? MAX_DENSITY_WEIGHT : 1);
        const room = isDynamic ? SINKING_SHARE * colliders[collider + ColliderField.InnerRadius] : 0;
        work[slot * WorkField.Stride + WorkField.Weight] += weight;
        work[slot * WorkField.Stride + WorkField.Density] += mirrored * mirrored;
        touches[touch + TouchField.Least] =
          touches[touch + TouchField.Advance] + Math.min(SKIN * plan.diameter - room - gap, plan.diameter / 2);
        if (isDynamic) bodyCounts[touches[touch + TouchField.Body] | 0]++;
      }
    }
  }

  /** Notes the nearest sensor of each particle that is within a diameter of any. */
  senseAll(
    { particles }: Fluid,
    neighbours: Neighbours,
    { slack }: Scratch,
    sensed: Int32Array,
    plan: FluidPlan,
  ): void {
    const { tree, box, separation } = this;
    for (let place = 0; place < neighbours.liveCount; place++) {
      const slot = neighbours.order[place];
      if (slack[slot] > 0) continue;
      let least = plan.diameter;
      let nearest = -1;
      this.aim(particles.rows, slot, plan);
      for (let leaf = tree.find(tree.root, box, 0); leaf !== NO_NODE; leaf = tree.find(tree.escape[leaf], box, 0)) {
        const collider = tree.child[leaf];
        if (!this.measure(collider, SENSOR, plan)) continue;
        const gap = Math.max(separation.gap, 0);
        if (gap > least || (gap === least && (nearest < 0 || collider < nearest))) continue;
        least = gap;
        nearest = collider;
      }
      if (nearest >= 0) sensed[slot] = nearest;
    }
  }

  /** Whatever pushes a particle, its move stops short of each static shape that it is outside of. */
  keepOutOfStatics(particles: Float64Array, slot: number, { touches, touchCounts }: Scratch, plan: FluidPlan): void {
    const { tree, box, separation, moveX, moveY } = this;
    const colliders = this.model.colliders.rows;
    const reach = (1 - SKIN) * plan.diameter;
    let share = 1;
    if (touchCounts[slot] < MAX_TOUCHES && moveX * moveX + moveY * moveY < reach * reach) {
      // All that it can reach is listed.
      for (let i = 0, touch = slot * MAX_TOUCHES * TouchField.Stride; i < touchCounts[slot]; i++) {
        const flags =
          colliders[(touches[touch + TouchField.Collider] | 0) * ColliderField.Stride + ColliderField.Flags];
        const closing = -(touches[touch + TouchField.NormalX] * moveX + touches[touch + TouchField.NormalY] * moveY);
        if (flags & ON_STATIC_BODY) share = shortened(share, touches[touch + TouchField.Gap], closing, plan);
        touch += TouchField.Stride;
      }
    } else {
      this.aim(particles, slot, plan);
      // A fast body can carry it further than a diameter.
      box[moveX < 0 ? BoxField.MinX : BoxField.MaxX] += moveX;
      box[moveY < 0 ? BoxField.MinY : BoxField.MaxY] += moveY;
      let leaf = tree.find(tree.root, box, ON_STATIC_BODY);
      for (; leaf !== NO_NODE; leaf = tree.find(tree.escape[leaf], box, ON_STATIC_BODY)) {
        if (this.measure(tree.child[leaf], 0, plan))
          share = shortened(share, separation.gap, -(separation.normalX * moveX + separation.normalY * moveY), plan);
      }
    }
    this.moveX *= share;
    this.moveY *= share;
  }

  /** Cuts a particle's slack to what it has before a static shape is in reach. Near a shape that moves, it has none. */
  private takeUpSlack(neighbours: Neighbours, place: number, slack: Float64Array, plan: FluidPlan): void {
    const { tree, box, point, separation } = this;
    const slot = neighbours.order[place];
    this.enclose(neighbours, place, place + 1, plan);
    point.x[0] = neighbours.points[2 * place];
    point.y[0] = neighbours.points[2 * place + 1];
    for (let leaf = tree.find(tree.root, box, 0); leaf !== NO_NODE; leaf = tree.find(tree.escape[leaf], box, 0)) {
      separation.measure(this.hullOf(tree.child[leaf]), point);
      slack[slot] = this.path.flags & ON_STATIC_BODY ? Math.min(slack[slot], separation.gap - plan.diameter) : 0;
      if (slack[slot] <= 0) return;
    }
  }

  /** Sets the box to all that a run of sorted particles could touch with full slack. */
  private enclose({ points }: Neighbours, first: number, end: number, { diameter }: FluidPlan): void {
    const reach = (1 + CLEARANCE) * diameter;
    const { box } = this;
    for (let axis = 0; axis < 2; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let place = first; place < end; place++) {
        if (points[2 * place + axis] < low) low = points[2 * place + axis];
        if (points[2 * place + axis] > high) high = points[2 * place + axis];
      }
      box[BoxField.MinX + axis] = low - reach;
      box[BoxField.MaxX + axis] = high + reach;
    }
  }

  private aim(particles: Float64Array, slot: number, { diameter }: FluidPlan): void {
    const { box, point } = this;
    point.x[0] = particles[slot * ParticleField.Stride + ParticleField.X];
    point.y[0] = particles[slot * ParticleField.Stride + ParticleField.Y];
    box[BoxField.MinX] = point.x[0] - diameter;
    box[BoxField.MinY] = point.y[0] - diameter;
    box[BoxField.MaxX] = point.x[0] + diameter;
    box[BoxField.MaxY] = point.y[0] + diameter;
  }

  /** Sets `path`. One particle after another meets the same shape, so the last is kept. */
  private hullOf(slot: number): Hull {
    const { model, path } = this;
    if (this.hull && path.slot === slot) return this.hull;
    path.select(model, slot);
    path.follow(this.state, -1);
    return (this.hull = path.hullAt(model, this.rewind));
  }

  /** Sets `path` and `separation`, and says whether the particle meets the collider. `kind` is SENSOR, or 0 for solids. */
  private measure(slot: number, kind: number, { category, mask, group }: FluidPlan): boolean {
    const { model, path, separation } = this;
    const colliders = model.colliders.rows;
    const collider = slot * ColliderField.Stride;
    if (
      (colliders[collider + ColliderField.Flags] & SENSOR) !== kind ||
      !passesFilter(colliders, collider, category, mask, group)
    )
      return false;
    const hull = this.hullOf(slot);
    separation.measure(hull, this.point);
    if (kind === SENSOR) return true;
    const { normalX, normalY } = separation;
    if (path.flags & ONE_SIDED && normalX * hull.normalX[0] + normalY * hull.normalY[0] < 0) return false;
    if (!(path.flags & ONE_WAY)) return true;
    const cos = model.bodies.rows[path.body * BodyField.Stride + BodyField.Cos];
    const sin = model.bodies.rows[path.body * BodyField.Stride + BodyField.Sin];
    const facing =
      colliders[collider + ColliderField.OneWayX] * (cos * normalX + sin * normalY) +
      colliders[collider + ColliderField.OneWayY] * (cos * normalY - sin * normalX);
    return separation.gap > 0 && facing >= ONE_WAY_COSINE;
  }

  /** Puts what was measured among a particle's touches, if it is near enough. */
  private list(slot: number, { touches, touchCounts }: Scratch, plan: FluidPlan): void {
    const { path, point, rewind } = this;
    const { gap, normalX, normalY } = this.separation;
    const armX = point.x[0] - gap * normalX - (path.x + rewind * path.shiftX);
    const armY = point.y[0] - gap * normalY - (path.y + rewind * path.shiftY);
    const advance =
      -(normalX * (path.shiftX - path.turn * armY) + normalY * (path.shiftY + path.turn * armX)) / plan.substeps;
    if (Math.min(gap, gap - advance) >= plan.diameter) return;

    const first = slot * MAX_TOUCHES * TouchField.Stride;
    const count = touchCounts[slot];
    let at = first + count * TouchField.Stride;
    for (; at > first; at -= TouchField.Stride) {
      const before = at - TouchField.Stride;
      const excess = touches[before + TouchField.Gap] - touches[before + TouchField.Advance] - (gap - advance);
      if (excess < 0 || (excess === 0 && touches[before + TouchField.Collider] < path.slot)) break;
      if (at < first + MAX_TOUCHES * TouchField.Stride) touches.copyWithin(at, before, at);
    }
    if (at === first + MAX_TOUCHES * TouchField.Stride) return;
    touchCounts[slot] = Math.min(count + 1, MAX_TOUCHES);
    touches[at + TouchField.NormalX] = normalX;
    touches[at + TouchField.NormalY] = normalY;
    touches[at + TouchField.ArmX] = armX;
    touches[at + TouchField.ArmY] = armY;
    touches[at + TouchField.Gap] = gap;
    touches[at + TouchField.Advance] = advance;
    touches[at + TouchField.Body] = path.body;
    touches[at + TouchField.Collider] = path.slot;
  }
}
