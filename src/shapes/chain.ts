import { normalize, subtract } from "../../model/math/vec2.ts";
import { boolean, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { options } from "../input/options.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { coincide, pointList, withoutNeighbouringRepeats, withoutRepeats } from "./outline.ts";
import { ShapeValue } from "./shape-value.ts";
import type { Shape } from "./shape.ts";

export interface ChainOptions {
  /** Joins the last point to the first. */
  loop?: boolean;
  /** Solid only from the right of its direction: from outside an anticlockwise loop, or from above ground that runs right to left. */
  oneSided?: boolean;
  /** Where the surface goes on before the first point and after the last, so that nothing catches on its ends. */
  previous?: Vec2;
  next?: Vec2;
}

const chainOptions = options({ loop: boolean, oneSided: boolean, previous: vector, next: vector });

/** A line of segments that bodies slide along without catching on its joints. It has no area, and so no mass. */
export function chain(points: readonly Vec2[], settings?: ChainOptions): Shape {
  const given = pointList(points, "chain: points");
  const { loop = false, oneSided = false, previous, next } = chainOptions(settings, "chain: options");
  const vertices = loop ? withoutRepeats(given) : withoutNeighbouringRepeats(given);
  const fewest = loop ? 3 : 2;
  if (vertices.length < fewest) {
    throw new ScreeError(
      "invalid-shape",
      `chain: points has ${vertices.length} distinct points. Give ${fewest} or more.`,
    );
  }
  if (loop && (previous ?? next)) {
    throw new ScreeError("invalid-argument", "chain: a loop has no ends. Leave out options.previous and options.next.");
  }

  const count = loop ? vertices.length : vertices.length - 1;
  const toward = (ghost: Vec2 | undefined, end: Vec2): Vec2 =>
    ghost && !coincide(ghost, end) ? normalize(subtract(ghost, end)) : ZERO;
  const children = Array.from({ length: count }, (_, i) => {
    const ends = [vertices[i], vertices[(i + 1) % vertices.length]];
    const ghosts = [
      toward(i === 0 ? previous : undefined, ends[0]),
      toward(i === count - 1 ? next : undefined, ends[1]),
    ];
    return ShapeValue.convex(ends, 0, { oneSided, ghosts: ghosts.some((ghost) => ghost !== ZERO) ? ghosts : [] });
  });
  return new ShapeValue({ type: "chain", vertices, radius: 0, children });
}
