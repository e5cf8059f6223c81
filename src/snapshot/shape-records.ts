// A shape as a list of numbers: its type, radius and link; its vertices, holes and ghosts; and its children.

import { MAX_VERTICES } from "../../model/constants.ts";
import { FixtureField } from "../../model/fixture-columns.ts";
import { nonNegative } from "../input/checks.ts";
import type { Vec2 } from "../input/vec2.ts";
import { MAX_POINTS } from "../shapes/outline.ts";
import { ShapeValue } from "../shapes/shape-value.ts";
import type { ShapeType } from "../shapes/shape.ts";
import { assertSound } from "./container.ts";
import { holds } from "./grid.ts";
import type { SnapshotData } from "./snapshot-data.ts";

const TYPES: readonly ShapeType[] = ["circle", "capsule", "segment", "polygon", "chain"];

/** Shapes never change, so each is written out once. */
const records = new WeakMap<ShapeValue, Float64Array>();

function write({ type, radius, link, vertices, holes, ghosts, children }: ShapeValue, record: number[]): number[] {
  record.push(TYPES.indexOf(type), radius, link ? 1 + Number(link.oneSided) : 0, holes.length, children.length);
  for (const points of [vertices, ghosts, ...holes]) {
    record.push(points.length);
    for (const { x, y } of points) record.push(x, y);
  }
  for (const child of children) write(child, record);
  return record;
}

/** A shape's record starts with the count of the numbers after that. */
function recordOf(shape: ShapeValue): Float64Array {
  let record = records.get(shape);
  if (!record) {
    records.set(shape, (record = Float64Array.from(write(shape, [0]))));
    record[0] = record.length - 1;
  }
  return record;
}

/** A shape that a restore has brought back is another object than the program's own. */
export const isSameShape = (a: ShapeValue, b: ShapeValue): boolean => a === b || holds(recordOf(a), 0, recordOf(b));

const indices = new WeakMap<SnapshotData, Map<ShapeValue, number>>();

/** It adds a shape that the file does not have yet. */
export function indexOfShape(file: SnapshotData, shape: ShapeValue): number {
  const known = indices.get(file) ?? new Map<ShapeValue, number>();
  if (known.size === 0) indices.set(file, known);
  if (known.has(shape)) return known.get(shape)!;
  file.shapes.append(recordOf(shape));
  return known.set(shape, known.size).size - 1;
}

const decoded = new WeakMap<SnapshotData, ShapeValue[]>();

/** By index: the shapes of a file's fixtures. One that is `known` in its slot is kept, which is much faster. */
export function shapesOf(file: SnapshotData, known: readonly (ShapeValue | undefined)[]): ShapeValue[] {
  if (decoded.has(file)) return decoded.get(file)!;
  const [numbers, fixtures, starts] = [file.shapes.rows, file.fixtures, [] as number[]];
  for (let at = 0; at < numbers.length; at += numbers[at] + 1) {
    assertSound(numbers[at] > 0 && Number.isInteger(numbers[at]));
    starts.push(at);
  }
  const shapes: ShapeValue[] = [];
  for (let slot = 0; slot < fixtures.count; slot++) {
    const index = fixtures.get(slot, FixtureField.Collider);
    if (fixtures.get(slot, FixtureField.Id) === 0 || shapes[index]) continue;
    const [at, own] = [starts[index], known[slot]];
    assertSound(index < starts.length);
    shapes[index] =
      own && holds(numbers, at, recordOf(own)) ? own : readShape(numbers.subarray(at + 1, at + 1 + numbers[at]));
  }
  decoded.set(file, shapes);
  return shapes;
}

function readShape(numbers: Float64Array): ShapeValue {
  let at = 0;
  const many = <T>(count: number, read: () => T): T[] => {
    assertSound(count >= 0 && at + count <= numbers.length);
    return Array.from({ length: count }, read);
  };
  const readPoints = (): Vec2[] => many(numbers[at++], () => ({ x: numbers[at++], y: numbers[at++] }));
  const read = (isChild: boolean): ShapeValue => {
    const [type, radius, linkKind, holeCount, childCount] = numbers.subarray(at, (at += 5));
    const [vertices, ghosts] = many(2, readPoints);
    const holes = many(holeCount, readPoints);
    nonNegative(radius, "a shape's radius");
    assertSound(vertices.length > 0 && vertices.length <= (childCount > 0 ? 2 * MAX_POINTS : MAX_VERTICES));
    assertSound(type in TYPES && !(isChild && childCount > 0) && (ghosts.length === 0 || ghosts.length === 2));
    const children = many(childCount, () => read(true));
    const link = linkKind > 0 ? { oneSided: linkKind === 2, ghosts } : undefined;
    return new ShapeValue({ type: TYPES[type], vertices, radius, holes, children, link });
  };
  const shape = read(false);
  assertSound(at === numbers.length);
  return shape;
}
