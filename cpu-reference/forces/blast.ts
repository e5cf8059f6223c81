// An explosion that pushes each fixture by the width that it shows.

import { BodyField } from "../../model/body-columns.ts";
import { ColliderField, VertexField } from "../../model/collider-columns.ts";
import { AWAKE, DISABLED, DYNAMIC, EDIT_IMPULSE, GONE, SENSOR } from "../../model/constants.ts";
import { applyOperands, wake } from "../../model/edit-bodies.ts";
import { reaches, type WorldEdit } from "../../model/edit-world.ts";
import { cross, length, normalize, rotate, scale, subtract, unrotate, type Vec2 } from "../../model/math/vec2.ts";
import type { Model } from "../../model/model.ts";
import { closestPoints, type Convex } from "../geometry/distance.ts";

/** Its `impulse` is for each unit of width. */
export type Blast = Required<Omit<WorldEdit, "kind">>;

interface Piece extends Convex {
  readonly centroid: Vec2;
}

const vectorAt = (rows: Float64Array, at: number): Vec2 => ({ x: rows[at], y: rows[at + 1] });

function pieceOf({ colliders: { rows }, vertices }: Model, slot: number): Piece {
  const row = slot * ColliderField.Stride;
  return {
    vertices: Array.from({ length: rows[row + ColliderField.VertexCount] }, (_, i) =>
      vectorAt(vertices.rows, (rows[row + ColliderField.FirstVertex] + i) * VertexField.Stride),
    ),
    radius: rows[row + ColliderField.Radius],
    centroid: vectorAt(rows, row + ColliderField.CentroidX),
  };
}

/** The impulse on one fixture and where it acts, in its body's frame. From inside a piece, that is the piece's centroid. */
function pushOn(pieces: readonly Piece[], center: Vec2, { radius, impulse }: Blast): [Vec2, Vec2] | undefined {
  let [gap, point] = [radius, center];
  for (const piece of pieces) {
    const { distance, pointB } = closestPoints({ vertices: [center], radius: 0 }, piece);
    if (Math.max(distance, 0) < gap) [gap, point] = distance > 0 ? [distance, pointB] : [0, piece.centroid];
  }
  const away = normalize(subtract(point, center));
  if (length(away) === 0) return undefined;
  let [low, high] = [Infinity, -Infinity];
  for (const piece of pieces) {
    for (const vertex of piece.vertices) {
      low = Math.min(low, cross(away, vertex) - piece.radius);
      high = Math.max(high, cross(away, vertex) + piece.radius);
    }
  }
  return [scale(away, impulse * (high - low) * (1 - gap / radius)), point];
}

/** `fixturesOf` gives the colliders of each of a body's fixtures. */
export function blast(model: Model, given: Blast, fixturesOf: (body: number) => (readonly number[])[]): void {
  const { rows: bodies } = model.bodies;
  const { rows: colliders } = model.colliders;
  const { slots, count } = model.activity.movable.list();
  for (const slot of slots.subarray(0, count)) {
    const body = slot * BodyField.Stride;
    if (bodies[body + BodyField.Type] !== DYNAMIC || model.activity.islands[slot] === GONE) continue;
    const rotation = vectorAt(bodies, body + BodyField.Cos);
    const center = unrotate(rotation, subtract(given.position, vectorAt(bodies, body + BodyField.X)));
    // No shape reaches beyond twice the estimate.
    const nearest =
      length(subtract(center, vectorAt(bodies, body + BodyField.CenterX))) - 2 * bodies[body + BodyField.Reach];
    if (nearest >= given.radius) continue;
    for (const fixture of fixturesOf(slot)) {
      const row = fixture[0] * ColliderField.Stride;
      if (colliders[row + ColliderField.Flags] & (SENSOR | DISABLED)) continue;
      if (!reaches(given.mask, colliders[row + ColliderField.Category])) continue;
      const push = pushOn(
        fixture.map((collider) => pieceOf(model, collider)),
        center,
        given,
      );
      if (!push) continue;
      wake(model, slot, AWAKE);
      applyOperands(model, slot, EDIT_IMPULSE, { vector: rotate(rotation, push[0]), point: push[1], angular: 0 });
    }
  }
  model.noteBulkChange();
}
