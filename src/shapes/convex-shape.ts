import { areaMoments } from "../../cpu-reference/geometry/area.ts";
import { length } from "../../cpu-reference/math/vec2.ts";
import { type Check, invalid } from "../input/checks.ts";
import { frozenVec2, type Vec2 } from "../vec2.ts";
import type { Shape, ShapeType } from "./shape.ts";

/** A convex outline of one or more vertices, grown by a radius: every shape that the engines collide. */
export class ConvexShape implements Shape {
  readonly type: ShapeType;
  readonly vertices: readonly Vec2[];
  readonly radius: number;
  readonly area: number;
  readonly centroid: Vec2;
  readonly #polarMoment: number;
  readonly #size: number;

  /** `vertices` are distinct, convex and anticlockwise. */
  constructor(vertices: readonly Vec2[], radius: number) {
    const moments = areaMoments(vertices, radius);
    const line = radius > 0 ? "capsule" : "segment";
    this.type = vertices.length === 1 ? "circle" : vertices.length === 2 ? line : "polygon";
    this.vertices = Object.freeze(vertices.map(({ x, y }) => frozenVec2(x, y)));
    this.radius = radius;
    this.area = moments.area;
    this.centroid = frozenVec2(moments.centroid.x, moments.centroid.y);
    this.#polarMoment = moments.polarMoment;
    const extent = (values: number[]): number => Math.max(...values) - Math.min(...values) + 2 * radius;
    this.#size = length({ x: extent(vertices.map(({ x }) => x)), y: extent(vertices.map(({ y }) => y)) }) / 2;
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
}

export const shape: Check<ConvexShape> = (value, name) => {
  if (value instanceof ConvexShape) return value;
  throw invalid(name, value, "a shape made by circle, box, capsule, polygon or segment");
};
