import { FixtureField, NO_FIXTURE } from "../../model/fixture-columns.ts";
import type { FixtureStore } from "./fixture-store.ts";

/** A mass or inertia below this counts as none: products of its inverse would leave f32's range. */
export const NEGLIGIBLE_MASS = 1e-24;
/** A body with more fixtures than this keeps partial sums, so that changing one does not add them all up again. */
const FEW_FIXTURES = 32;
/** In a tree of partial sums, node 1 is the root, node n has the children 2n and 2n + 1, and a fixture's leaf is this plus its slot. */
const FIRST_LEAF = 1 << 24;

/** What some fixtures of one body add up to. */
export class Totals {
  mass = 0;
  centerX = 0;
  centerY = 0;
  /** About the centre of mass. */
  inertia = 0;
  categories = 0;
  reports = false;
  /** The box around their shapes' bounding circles. */
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;

  static ofFixture(fixtures: FixtureStore, slot: number, out = new Totals()): Totals {
    const { area, centroid, polarMoment, size } = fixtures.shapes[slot]!;
    const scale = fixtures.get(slot, FixtureField.Scale);
    const density = fixtures.get(slot, FixtureField.Density) * scale * scale;
    out.mass = density * area;
    out.inertia = density * polarMoment * scale * scale;
    out.minX = (out.centerX = scale * centroid.x) - scale * size;
    out.minY = (out.centerY = scale * centroid.y) - scale * size;
    out.maxX = scale * (centroid.x + size);
    out.maxY = scale * (centroid.y + size);
    out.categories = fixtures.get(slot, FixtureField.Category);
    out.reports = fixtures.reports(slot);
    return out;
  }

  add(part: Totals): this {
    this.categories |= part.categories;
    this.reports ||= part.reports;
    this.minX = Math.min(this.minX, part.minX);
    this.minY = Math.min(this.minY, part.minY);
    this.maxX = Math.max(this.maxX, part.maxX);
    this.maxY = Math.max(this.maxY, part.maxY);
    if (part.mass < NEGLIGIBLE_MASS) return this;
    // Joining two parts adds their reduced mass times the square of the distance between them.
    const share = part.mass / (this.mass + part.mass);
    const dx = part.centerX - this.centerX;
    const dy = part.centerY - this.centerY;
    this.inertia += part.inertia + share * this.mass * (dx * dx + dy * dy);
    this.centerX += share * dx;
    this.centerY += share * dy;
    this.mass += part.mass;
    return this;
  }
}

/** Adds up the fixtures of bodies. A result depends on a body's fixtures and their slots, and not on how it came by them. */
export class FixtureSums {
  /** By body, for those with many fixtures. */
  private readonly trees = new Map<number, Map<number, Totals>>();
  private readonly part = new Totals();

  constructor(private readonly fixtures: FixtureStore) {}

  totalsOf(body: number): Totals {
    const { fixtures, trees } = this;
    const totals = new Totals();
    let slot = fixtures.first(body);
    for (let count = 0; count < FEW_FIXTURES && slot !== NO_FIXTURE; count++, slot = fixtures.next(slot))
      totals.add(Totals.ofFixture(fixtures, slot, this.part));
    if (slot === NO_FIXTURE) {
      trees.delete(body);
      return totals;
    }
    if (!trees.has(body)) {
      trees.set(body, new Map());
      for (const fixture of fixtures.ofBody(body)) this.update(body, fixture);
    }
    return trees.get(body)!.get(1)!;
  }

  /** About how far a body's fixtures reach from a point of its frame. To be called after `totalsOf`. */
  reachOf(body: number, x: number, y: number): number {
    const { fixtures } = this;
    const box = this.trees.get(body)?.get(1);
    if (box) return lengthOf(Math.max(x - box.minX, box.maxX - x), Math.max(y - box.minY, box.maxY - y));
    let reach = 0;
    for (let slot = fixtures.first(body); slot !== NO_FIXTURE; slot = fixtures.next(slot)) {
      const { centroid, size } = fixtures.shapes[slot]!;
      const scale = fixtures.get(slot, FixtureField.Scale);
      reach = Math.max(reach, scale * size + lengthOf(scale * centroid.x - x, scale * centroid.y - y));
    }
    return reach;
  }

  /** To be called when a fixture has come, changed or gone. */
  update(body: number, slot: number): void {
    const tree = this.trees.size > 0 && this.trees.get(body);
    if (!tree) return;
    let totals = this.fixtures.shapes[slot] && Totals.ofFixture(this.fixtures, slot);
    for (let node = FIRST_LEAF + slot; node > 0; node >>= 1) {
      if (totals) tree.set(node, totals);
      else tree.delete(node);
      const [left, right] = [tree.get(node & ~1), tree.get(node | 1)];
      totals = left && right ? new Totals().add(left).add(right) : (left ?? right);
    }
    if (tree.size === 0) this.trees.delete(body);
  }

  clear(): void {
    this.trees.clear();
  }
}

const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);
