import { FixtureField, type FixtureStore, NO_FIXTURE } from "./fixture-store.ts";

/** A mass or inertia below this counts as none: products of its inverse would leave f32's range. */
const NEGLIGIBLE_MASS = 1e-24;

/** What a body's fixtures add up to. */
export interface Totals {
  /** 1 kg if the fixtures have none. */
  readonly mass: number;
  readonly centerX: number;
  readonly centerY: number;
  /** About the centre of mass. */
  readonly inertia: number;
  readonly categories: number;
}

export function totalsOf(fixtures: FixtureStore, body: number): Totals {
  let mass = 0;
  let centerX = 0;
  let centerY = 0;
  let inertia = 0;
  let categories = 0;
  for (let slot = fixtures.first(body); slot !== NO_FIXTURE; slot = fixtures.next(slot)) {
    const { area, centroid, polarMoment } = fixtures.shapes[slot]!;
    const density = fixtures.get(slot, FixtureField.Density);
    categories |= fixtures.get(slot, FixtureField.Category);
    if (density * area < NEGLIGIBLE_MASS) continue;
    // Joining two parts adds their reduced mass times the square of the distance between them.
    const share = (density * area) / (mass + density * area);
    const dx = centroid.x - centerX;
    const dy = centroid.y - centerY;
    inertia += density * polarMoment + share * mass * (dx * dx + dy * dy);
    centerX += share * dx;
    centerY += share * dy;
    mass += density * area;
  }
  // A body with no fixture has the default category, so that fields reach it.
  if (fixtures.first(body) === NO_FIXTURE) categories = 1;
  return { mass: mass || 1, centerX, centerY, inertia: inertia < NEGLIGIBLE_MASS ? 0 : inertia, categories };
}

/** About how far a body's fixtures reach from a point of its frame. */
export function reachOf(fixtures: FixtureStore, body: number, x: number, y: number): number {
  let reach = 0;
  for (let slot = fixtures.first(body); slot !== NO_FIXTURE; slot = fixtures.next(slot)) {
    const { centroid, size } = fixtures.shapes[slot]!;
    reach = Math.max(
      reach,
      size + Math.sqrt((centroid.x - x) * (centroid.x - x) + (centroid.y - y) * (centroid.y - y)),
    );
  }
  return reach;
}

export function hasReporter(fixtures: FixtureStore, body: number): boolean {
  let slot = fixtures.first(body);
  while (slot !== NO_FIXTURE && !fixtures.reports(slot)) slot = fixtures.next(slot);
  return slot !== NO_FIXTURE;
}
