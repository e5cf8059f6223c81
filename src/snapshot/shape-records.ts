// A shape as a list of numbers: its type, radius and link; its vertices, holes and ghosts; and its children.

import { MAX_VERTICES } from "../../model/constants.ts";
import { nonNegative } from "../input/checks.ts";
import type { Vec2 } from "../input/vec2.ts";
import { MAX_POINTS } from "../shapes/outline.ts";
import { ShapeValue } from "../shapes/shape-value.ts";
import type { ShapeType } from "../shapes/shape.ts";
import { assertSound } from "./container.ts";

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
export function recordOf(shape: ShapeValue): Float64Array {
  let record = records.get(shape);
  if (!record) {
    records.set(shape, (record = Float64Array.from(write(shape, [0]))));
    record[0] = record.length - 1;
  }
  return record;
}

export function readShape(numbers: Float64Array): ShapeValue {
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
