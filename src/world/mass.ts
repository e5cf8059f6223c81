import { FixtureInfo, type FixtureStore, NO_FIXTURE } from "./fixture-store.ts";

/** A mass or inertia below this counts as none: products of its inverse would leave f32's range. */
const NEGLIGIBLE_MASS = 1e-24;

export interface MassData {
  readonly mass: number;
  readonly centerX: number;
  readonly centerY: number;
  /** About the centre of mass. */
  readonly inertia: number;
}

export const IMMOVABLE: MassData = { mass: 0, centerX: 0, centerY: 0, inertia: 0 };
const MASSLESS: MassData = { ...IMMOVABLE, mass: 1 };

/** The mass of a dynamic body, from its fixtures. */
export function massOf(fixtures: FixtureStore, body: number): MassData {
  let mass = 0;
  let centerX = 0;
  let centerY = 0;
  let inertia = 0;
  for (let slot = fixtures.first(body); slot !== NO_FIXTURE; slot = fixtures.next(slot)) {
    const { area, centroid, polarMoment } = fixtures.shapes[slot]!;
    const density = fixtures.info[slot * FixtureInfo.Stride + FixtureInfo.Density];
    if (density * area === 0) continue;
    // Joining two parts adds their reduced mass times the square of the distance between them.
    const share = (density * area) / (mass + density * area);
    const dx = centroid.x - centerX;
    const dy = centroid.y - centerY;
    inertia += density * polarMoment + share * mass * (dx * dx + dy * dy);
    centerX += share * dx;
    centerY += share * dy;
    mass += density * area;
  }
  if (mass < NEGLIGIBLE_MASS) return MASSLESS;
  return { mass, centerX, centerY, inertia: inertia < NEGLIGIBLE_MASS ? 0 : inertia };
}
