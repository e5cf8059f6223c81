import { angleOf } from "../../model/math/trig.ts";
import { add, cross, dot, edgeNormals, length, scale, subtract, type Vec2 } from "../../model/math/vec2.ts";

export interface AreaMoments {
  /** m². */
  readonly area: number;
  readonly centroid: Vec2;
  /** ∫ r² dA about the centroid, m⁴. Times density, it is the rotational inertia. */
  readonly polarMoment: number;
}

/**
 * The exact moments of a convex outline grown by `radius`. One vertex makes a disc and two a
 * capsule. The shape is cut into triangles inside, a strip along each edge and a sector at each corner.
 * An outline may also be concave, or clockwise for a hole. With a radius, its inner corners are then approximate.
 */
export function areaMoments(vertices: readonly Vec2[], radius: number): AreaMoments {
  // Measuring from a vertex keeps the digits of an outline that lies far from its body's origin.
  const reference = vertices[0];
  const points = vertices.map((vertex) => subtract(vertex, reference));
  const normals = edgeNormals(points);
  const count = points.length;
  let area = 0;
  let firstMoment: Vec2 = { x: 0, y: 0 };
  let secondMoment = 0;

  /** Adds a piece, given its area and its first and second moments about `anchor`. */
  const addPiece = (anchor: Vec2, pieceArea: number, first: Vec2, second: number): void => {
    area += pieceArea;
    firstMoment = add(firstMoment, add(first, scale(anchor, pieceArea)));
    secondMoment += second + 2 * dot(anchor, first) + pieceArea * dot(anchor, anchor);
  };

  points.forEach((from, i) => {
    const to = points[(i + 1) % count];
    const triangle = cross(from, to) / 2;
    const spread = dot(from, from) + dot(from, to) + dot(to, to);
    addPiece(points[0], triangle, scale(add(from, to), triangle / 3), (triangle * spread) / 6);
    if (radius === 0) return;

    const normal = normals[i];
    const edgeLength = length(subtract(to, from));
    const strip = edgeLength * radius;
    const stripMoment = strip * ((edgeLength * edgeLength) / 12 + (radius * radius) / 3);
    addPiece(scale(add(from, to), 0.5), strip, scale(normal, (strip * radius) / 2), stripMoment);

    // ∫ (cos, sin) dθ between two normals is their difference, turned a quarter clockwise.
    const next = normals[(i + 1) % count];
    const turn = count < 3 ? (2 * Math.PI) / count : angleOf(dot(normal, next), cross(normal, next));
    const sector = (turn * radius * radius) / 2;
    const lean = scale({ x: next.y - normal.y, y: normal.x - next.x }, (radius * radius * radius) / 3);
    addPiece(to, sector, lean, (sector * radius * radius) / 2);
  });

  const offset = area !== 0 ? scale(firstMoment, 1 / area) : scale(points[count - 1], 0.5);
  return { area, centroid: add(reference, offset), polarMoment: secondMoment - area * dot(offset, offset) };
}
