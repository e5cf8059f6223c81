import { add, scale, subtract } from "../../model/math/vec2.ts";
import type { Vec2 } from "../input/vec2.ts";
import { HalfEdge, joinTriangle, type Mesh } from "./half-edge.ts";
import { type Edge, type Stop, sweepLine, turnOf } from "./sweep-line.ts";

/** Where outlines fail to bound a solid: they cross, or one lies on the wrong side of the others. */
export interface Flaw {
  readonly point: Vec2;
  /** The index of that one. */
  readonly ring?: number;
}

/** A diagonal holds the side of the first triangle along it, for the second to find. */
interface Diagonal {
  side?: HalfEdge;
}

interface FrontPoint {
  readonly point: Vec2;
  up?: FrontPoint;
  down?: FrontPoint;
  /** The diagonal from here to `up`. There is none if that is the outline. */
  behind?: Diagonal;
}

/**
 * In a solid gap between two edges: the line up to which it has been cut into triangles. That runs from
 * the start of one edge to the start of the other, and bulges to the right as far as `apex`.
 */
interface Front {
  low: FrontPoint;
  high: FrontPoint;
  apex: FrontPoint;
}

/** Cuts a solid into triangles in one sweep, as its monotone parts would be (Garey and others, 1978). */
class Triangulator {
  readonly mesh: Mesh = { edges: [], diagonals: [] };
  flaw: Flaw | undefined;
  /** For each edge that has solid above it. */
  private readonly fronts = new Map<Edge | undefined, Front>();

  visit({ point, below, ending, starting }: Stop): void {
    const { fronts } = this;
    if (this.flaw || ending.length + starting.length === 0) return;
    const lower = fronts.get(below);
    const upper = ending.length > 0 ? fronts.get(ending.at(-1)) : lower && split(lower);
    for (const edge of ending) {
      if (fronts.has(edge)) this.extendLow(fronts.get(edge)!, point, undefined);
      fronts.delete(edge);
    }
    // A point inside the solid splits its front along a diagonal.
    const diagonal = ending.length === 0 ? {} : undefined;
    if (upper && diagonal) this.extendLow(upper, point, diagonal);
    if (lower) this.extendHigh(lower, point, diagonal);
    if (lower && upper && starting.length === 0) join(lower, upper);

    let winding = lower ? 1 : 0;
    for (const edge of starting) {
      winding += edge.winding;
      if (winding !== 0 && winding !== 1) this.flaw ??= { point, ring: edge.ring };
      if (winding !== 1) continue;
      const start = { point };
      fronts.set(edge, upper && edge === starting.at(-1) ? upper : { low: start, high: start, apex: start });
    }
  }

  /** Makes a point the lower end of a front, and cuts off what it sees of that. `behind` runs from the former end to it. */
  private extendLow(front: Front, point: Vec2, behind: Diagonal | undefined): void {
    let end = front.low;
    for (; end.up && turnOf(end.point, point, end.up.point) > 0; end = end.up)
      this.cut(end, point, behind, (behind = {}));
    front.apex = front.low = end.down = { point, up: end, behind };
  }

  private extendHigh(front: Front, point: Vec2, behind: Diagonal | undefined): void {
    let end = front.high;
    for (; end.down && turnOf(end.down.point, point, end.point) > 0; end = end.down) {
      const above = behind;
      this.cut(end.down, point, (behind = {}), above);
    }
    end.behind = behind;
    front.apex = front.high = end.up = { point, down: end };
  }

  /** Adds the triangle of a point and the stretch of front above `low`. */
  private cut(low: FrontPoint, point: Vec2, below: Diagonal | undefined, above: Diagonal | undefined): void {
    joinTriangle(this.addSide(low.point, below), this.addSide(point, above), this.addSide(low.up!.point, low.behind));
  }

  private addSide(from: Vec2, diagonal: Diagonal | undefined): HalfEdge {
    const side = new HalfEdge(from);
    this.mesh.edges.push(side);
    if ((side.twin = diagonal?.side)) this.mesh.diagonals.push((side.twin.twin = side));
    else if (diagonal) diagonal.side = side;
    return side;
  }
}

/** Ends a front at its apex, and returns the part above that. */
function split(front: Front): Front {
  const { apex, high } = front;
  const low: FrontPoint = { point: apex.point, up: apex.up, behind: apex.behind };
  if (low.up) low.up.down = low;
  front.high = apex;
  return { low, high: high === apex ? low : high, apex: low };
}

/** Adds to a front the one that starts where it ends. */
function join(lower: Front, upper: Front): void {
  const next = (lower.high.up = upper.low.up!);
  next.down = lower.high;
  lower.high.behind = upper.low.behind;
  lower.high = upper.high;
}

/** The triangles of the solid that lies to the left of some closed outlines. These may touch, but not cross. */
export function triangulate(rings: readonly (readonly Vec2[])[]): Mesh | Flaw {
  const triangulator = new Triangulator();
  const crossing = sweepLine(rings, (stop) => triangulator.visit(stop));
  if (!crossing) return triangulator.flaw ?? triangulator.mesh;
  const [a, b] = crossing;
  const [before, after] = [turnOf(b.from, b.to, a.from), turnOf(b.from, b.to, a.to)];
  return { point: add(a.from, scale(subtract(a.to, a.from), before / (before - after))) };
}
