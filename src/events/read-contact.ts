import { KEPT, NO_FEATURE, SENSES, TOUCHING } from "../../model/constants.ts";
import { subtract } from "../../model/math/vec2.ts";
import { ReportField } from "../../model/reports.ts";
import type { Fixture } from "../api/bodies.ts";
import type { Contact, ContactManifold, ContactPoint, FixturePair } from "../api/events.ts";
import { frozenVec2, type Vec2 } from "../input/vec2.ts";
import type { Tombstones } from "./tombstones.ts";
import type { WorldView } from "./world-view.ts";

/** What it takes to read a contact's report. */
export interface ContactWorld extends WorldView {
  readonly tombstones: Tombstones;
}

/** Reports of the step with this tick, whose points are measured from `origin`. */
export interface ReportSource {
  readonly rows: Float64Array;
  readonly tick: number;
  readonly origin: Vec2;
}

/** Whether `b` is the A of their pair. */
export function leads(b: Pick<Fixture, "id" | "sensor">, a: typeof b): boolean {
  return a.sensor === b.sensor ? b.id < a.id : b.sensor;
}

export function pairOf({ fixtureA, fixtureB, bodyA, bodyB, sensor }: FixturePair): FixturePair {
  return { fixtureA, fixtureB, bodyA, bodyB, sensor };
}

export function comparePairs(a: FixturePair, b: FixturePair): number {
  return a.fixtureA.id - b.fixtureA.id || a.fixtureB.id - b.fixtureB.id;
}

export function compareContacts(a: Contact, b: Contact): number {
  return comparePairs(a, b) || a.childIndexA - b.childIndexA || a.childIndexB - b.childIndexB;
}

function readManifold(rows: Float64Array, row: number, shift: Vec2, isSwapped: boolean): ContactManifold {
  const idOf = (feature: number): number => (isSwapped ? ((feature & 0xff) << 8) | (feature >> 8) : feature);
  const present = (first: number): number[] => [0, 1].filter((i) => rows[row + first + i] !== NO_FEATURE);
  const normalTotal = rows[row + ReportField.Impulse1] + rows[row + ReportField.Impulse2];
  const points = present(ReportField.Feature1).map((i): ContactPoint => {
    const at = row + ReportField.Point1X + 2 * i;
    const normalImpulse = rows[row + ReportField.Impulse1 + i];
    return Object.freeze({
      point: frozenVec2(rows[at] - shift.x, rows[at + 1] - shift.y),
      separation: rows[row + ReportField.Separation1 + i],
      id: idOf(rows[row + ReportField.Feature1 + i]),
      state: rows[row + ReportField.Flags] & (KEPT << i) ? "kept" : "added",
      normalImpulse,
      // The two points have one friction row, and share it as they share the load.
      tangentImpulse: normalImpulse > 0 ? (rows[row + ReportField.TangentImpulse] * normalImpulse) / normalTotal : 0,
    });
  });
  const sign = isSwapped ? -1 : 1;
  return {
    // Adding 0 turns -0 into 0.
    normal: frozenVec2(sign * rows[row + ReportField.NormalX] + 0, sign * rows[row + ReportField.NormalY] + 0),
    points: Object.freeze(points),
    removedIds: Object.freeze(present(ReportField.Removed1).map((i) => idOf(rows[row + ReportField.Removed1 + i]))),
  };
}

/** The contact that the report at `row` describes, with its fixtures in the public order. */
export function readContact(
  { tombstones, model }: ContactWorld,
  { rows, tick, origin }: ReportSource,
  row: number,
): Contact {
  const flags = rows[row + ReportField.Flags];
  const first = tombstones.pieceAt(rows[row + ReportField.A], tick);
  const second = tombstones.pieceAt(rows[row + ReportField.B], tick);
  const sensor = (flags & SENSES) !== 0;
  const isSwapped = sensor ? leads(second.fixture, first.fixture) : second.fixture.id < first.fixture.id;
  const [a, b] = isSwapped ? [second, first] : [first, second];
  return Object.freeze({
    fixtureA: a.fixture,
    fixtureB: b.fixture,
    bodyA: a.fixture.body,
    bodyB: b.fixture.body,
    sensor,
    childIndexA: a.childIndex,
    childIndexB: b.childIndex,
    touching: (flags & TOUCHING) !== 0,
    ...readManifold(rows, row, subtract(model.origin, origin), isSwapped),
  });
}
