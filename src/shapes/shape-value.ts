import { areaMoments, type AreaMoments } from "../../cpu-reference/geometry/area.ts";
import { HAS_GHOSTS, ONE_SIDED } from "../../model/constants.ts";
import { add, dot, edgeNormals, length, scale, subtract } from "../../model/math/vec2.ts";
import { type Check, invalid } from "../input/checks.ts";
import { markSelf, unwrap } from "../input/proxies.ts";
import { frozenVec2, type Vec2 } from "../input/vec2.ts";
import { boundsOf } from "./outline.ts";
import type { Shape, ShapeType } from "./shape.ts";

const NONE: readonly never[] = Object.freeze([]);

/** What makes a segment a link of a chain. */
export interface Link {
  readonly oneSided: boolean;
  /** The unit directions of the ghost edges at its start and end, zero where there is none; or an empty list. */
  readonly ghosts: readonly Vec2[];
}

interface Parts {
  readonly type: ShapeType;
  readonly vertices: readonly Vec2[];
  readonly radius: number;
  readonly holes?: readonly (readonly Vec2[])[];
  readonly children?: readonly ShapeValue[];
  readonly link?: Link;
}

const frozenPoints = (points: readonly Vec2[]): readonly Vec2[] =>
  Object.freeze(points.map(({ x, y }) => frozenVec2(x, y)));

/** The moments of several regions together. A hole counts by its negative area. */
function sumMoments(regions: AreaMoments[]): AreaMoments {
  return regions.reduce((sum, region) => {
    const share = region.area / (sum.area + region.area);
    const offset = subtract(region.centroid, sum.centroid);
    return {
      area: sum.area + region.area,
      centroid: add(sum.centroid, scale(offset, share)),
      polarMoment: sum.polarMoment + region.polarMoment + share * sum.area * dot(offset, offset),
    };
  });
}

/** Every shape. One with no children is convex, and is what the engines collide. */
export class ShapeValue implements Shape {
  readonly type: ShapeType;
  readonly vertices: readonly Vec2[];
  readonly holes: readonly (readonly Vec2[])[];
  readonly radius: number;
  readonly area: number;
  readonly centroid: Vec2;
  readonly children: readonly ShapeValue[];
  readonly #polarMoment: number;
  readonly #size: number;
  readonly #innerRadius: number;
  readonly #outerRadius: number;
  readonly #link: Link | undefined;
  readonly #pieces: readonly ShapeValue[];

  /** `vertices` are distinct, convex and anticlockwise. */
  static convex(vertices: readonly Vec2[], radius: number, link?: Link): ShapeValue {
    const line = radius > 0 ? "capsule" : "segment";
    return new ShapeValue({
      type: vertices.length === 1 ? "circle" : vertices.length === 2 ? line : "polygon",
      vertices,
      radius,
      link,
    });
  }

  constructor({ type, vertices, radius, holes = NONE, children = NONE, link }: Parts) {
    const { min, max } = boundsOf(vertices, radius);
    const moments =
      type === "chain"
        ? { area: 0, centroid: scale(add(min, max), 0.5), polarMoment: 0 }
        : sumMoments([vertices, ...holes].map((ring) => areaMoments(ring, radius)));
    this.type = type;
    this.vertices = frozenPoints(vertices);
    this.holes = Object.freeze(holes.map(frozenPoints));
    this.radius = radius;
    this.area = moments.area;
    this.centroid = frozenVec2(moments.centroid.x, moments.centroid.y);
    this.children = Object.freeze([...children]);
    this.#polarMoment = moments.polarMoment;
    this.#size = length(subtract(max, min)) / 2;
    const arms = children.length > 0 ? [] : vertices.map((vertex) => subtract(vertex, moments.centroid));
    const heights = arms.length > 2 ? edgeNormals(vertices).map((normal, i) => dot(normal, arms[i])) : [0];
    this.#innerRadius = Math.min(...heights) + radius;
    this.#outerRadius = Math.max(0, ...arms.map(length));
    this.#link = link;
    this.#pieces = children.length > 0 ? this.children : [this];
    markSelf(this);
    Object.freeze(this);
  }

  /** ∫ r² dA about the centroid, m⁴. */
  get polarMoment(): number {
    return this.#polarMoment;
  }

  /** Half the diagonal of its bounding box, m. */
  get size(): number {
    return this.#size;
  }

  /** Of a convex shape: from its centroid to the nearest point of its surface, m. */
  get innerRadius(): number {
    return this.#innerRadius;
  }

  /** Of a convex shape: from its centroid to its furthest vertex, m. */
  get outerRadius(): number {
    return this.#outerRadius;
  }

  /** Its children, or else itself. */
  get pieces(): readonly ShapeValue[] {
    return this.#pieces;
  }

  get link(): Link | undefined {
    return this.#link;
  }

  get ghosts(): readonly Vec2[] {
    return this.#link?.ghosts ?? NONE;
  }

  /** The flags that it gives a collider. */
  get flags(): number {
    return (this.#link?.oneSided ? ONE_SIDED : 0) | (this.ghosts.length > 0 ? HAS_GHOSTS : 0);
  }
}

export const shape: Check<ShapeValue> = (value, name) => {
  if (value instanceof ShapeValue) return unwrap(value);
  throw invalid(name, value, "a shape made by circle, box, polygon or another shape function");
};
