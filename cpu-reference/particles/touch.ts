import { BodyField } from "../../model/body-columns.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { ON_DYNAMIC_BODY, ON_STATIC_BODY, ONE_SIDED, ONE_WAY, ONE_WAY_COSINE, SENSOR } from "../../model/constants.ts";
import { passesFilter } from "../../model/filter.ts";
import type { Model } from "../../model/model.ts";
import { MAX_TOUCHES, SKIN } from "../../model/particles/constants.ts";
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

/** Finds the shapes near particles. The bodies have taken their step, and are seen where they were at each substep. */
export class Toucher {
  /** The share of the bodies' step to take back. The caller sets it. */
  rewind = 0;
  /** The move that `keepOutOfStatics` shortens. */
  moveX = 0;
  moveY = 0;
  private readonly path = new Path();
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

  /** Lists each particle's touches, adds their weights, and counts them for each dynamic body. */
  touchAll({ particles }: Fluid, neighbours: Neighbours, scratch: Scratch, plan: FluidPlan): void {
    const { tree, box } = this;
    const { work, touches, touchCounts } = scratch;
    const colliders = this.model.colliders.rows;
    for (let place = 0; place < neighbours.liveCount && tree.root !== NO_NODE; place++) {
      if (place % RUN === 0 && this.isClear(neighbours, place, plan)) {
        place += RUN - 1;
        continue;
      }
      const slot = neighbours.order[place];
      this.aim(particles.rows, slot, plan);
      for (let leaf = tree.find(tree.root, box, 0); leaf !== NO_NODE; leaf = tree.find(tree.escape[leaf], box, 0)) {
        if (this.measure(tree.child[leaf], plan)) this.list(slot, scratch, plan);
      }
      for (let i = 0; i < work[slot * WorkField.Stride + WorkField.TouchCount]; i++) {
        const touch = (slot * MAX_TOUCHES + i) * TouchField.Stride;
        const collider = (touches[touch + TouchField.Collider] | 0) * ColliderField.Stride;
        work[slot * WorkField.Stride + WorkField.Weight] += Math.max(
          0,
          1 - Math.max(0, touches[touch + TouchField.Gap]) / plan.diameter,
        );
        if (colliders[collider + ColliderField.Flags] & ON_DYNAMIC_BODY)
          touchCounts[touches[touch + TouchField.Body] | 0]++;
      }
    }
  }

  /** Whatever pushes a particle, its move stops short of each static shape that it is outside of. */
  keepOutOfStatics(particles: Float64Array, slot: number, plan: FluidPlan): void {
    const { tree, box, separation } = this;
    let share = 1;
    this.aim(particles, slot, plan);
    // A fast body can carry it further than a diameter.
    box[this.moveX < 0 ? BoxField.MinX : BoxField.MaxX] += this.moveX;
    box[this.moveY < 0 ? BoxField.MinY : BoxField.MaxY] += this.moveY;
    let leaf = tree.find(tree.root, box, ON_STATIC_BODY);
    for (; leaf !== NO_NODE; leaf = tree.find(tree.escape[leaf], box, ON_STATIC_BODY)) {
      if (!this.measure(tree.child[leaf], plan) || separation.gap <= 0) continue;
      const room = Math.max(separation.gap - (SKIN * plan.diameter) / 2, 0);
      const closing = -(separation.normalX * this.moveX + separation.normalY * this.moveY);
      if (closing * share > room) share = room / closing;
    }
    this.moveX *= share;
    this.moveY *= share;
  }

  /** Whether a run of sorted particles is near no shape at all. */
  private isClear({ points, liveCount }: Neighbours, first: number, { diameter }: FluidPlan): boolean {
    const { box } = this;
    for (let axis = 0; axis < 2; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let place = first; place < first + RUN && place < liveCount; place++) {
        if (points[2 * place + axis] < low) low = points[2 * place + axis];
        if (points[2 * place + axis] > high) high = points[2 * place + axis];
      }
      box[BoxField.MinX + axis] = low - diameter;
      box[BoxField.MaxX + axis] = high + diameter;
    }
    return this.tree.find(this.tree.root, box, 0) === NO_NODE;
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

  /** Sets `path` and `separation`, and says whether the collider is solid to the particle. */
  private measure(slot: number, { category, mask, group }: FluidPlan): boolean {
    const { model, path, separation } = this;
    const colliders = model.colliders.rows;
    const collider = slot * ColliderField.Stride;
    if (colliders[collider + ColliderField.Flags] & SENSOR || !passesFilter(colliders, collider, category, mask, group))
      return false;
    path.select(model, slot);
    path.follow(this.state, -1);
    const hull = path.hullAt(model, this.rewind);
    separation.measure(hull, this.point);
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
  private list(slot: number, { work, touches }: Scratch, plan: FluidPlan): void {
    const { path, point, rewind } = this;
    const { gap, normalX, normalY } = this.separation;
    const armX = point.x[0] - gap * normalX - (path.x + rewind * path.shiftX);
    const armY = point.y[0] - gap * normalY - (path.y + rewind * path.shiftY);
    const advance =
      -(normalX * (path.shiftX - path.turn * armY) + normalY * (path.shiftY + path.turn * armX)) / plan.substeps;
    if (Math.min(gap, gap - advance) >= plan.diameter) return;

    const first = slot * MAX_TOUCHES * TouchField.Stride;
    const count = work[slot * WorkField.Stride + WorkField.TouchCount] | 0;
    let at = first + count * TouchField.Stride;
    for (; at > first; at -= TouchField.Stride) {
      const before = at - TouchField.Stride;
      const excess = touches[before + TouchField.Gap] - touches[before + TouchField.Advance] - (gap - advance);
      if (excess < 0 || (excess === 0 && touches[before + TouchField.Collider] < path.slot)) break;
      if (at < first + MAX_TOUCHES * TouchField.Stride) touches.copyWithin(at, before, at);
    }
    if (at === first + MAX_TOUCHES * TouchField.Stride) return;
    work[slot * WorkField.Stride + WorkField.TouchCount] = Math.min(count + 1, MAX_TOUCHES);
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
