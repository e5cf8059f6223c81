import {
  BURIAL_SINE,
  FLUSH_TOLERANCE,
  ON_STATIC_BODY,
  OWN_NORMAL_COSINE,
  REMAKE_COSINE,
} from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import { Hull } from "../narrow-phase/manifold.ts";
import { Separation } from "../narrow-phase/separation.ts";
import type { Obstacles } from "./obstacles.ts";

/**
 * A body that has sunk across a seam meets the corner of a piece with its own face, which is tilted. If the surface goes
 * on from that corner and rises past the face's plane, the surface's normal is the true one: the normal of the steepest
 * line from the corner to a vertex of a piece that holds it.
 */
export class SurfaceNormal {
  /** From the piece to the body. The caller sets it to the contact's, and `correct` may change it. */
  x = 0;
  y = 0;
  private readonly corner = new Hull();
  private readonly separation: Separation;

  constructor(
    private readonly model: Model,
    private readonly obstacles: Obstacles,
  ) {
    this.separation = new Separation(model.unit);
    this.corner.count = 1;
  }

  /** For a contact of `obstacles.own` with a static piece. Says whether the normal has changed. */
  correct(slot: number): boolean {
    const { model, obstacles, corner, separation, x, y } = this;
    const { own, other } = obstacles;
    other.select(model, slot);
    if (!this.findCorner(other.hullAt(model, 0))) return false;
    const deepEnough = FLUSH_TOLERANCE * own.unit - other.radius;
    // The sine of the steepest rise, and its cosine along the tangent (-y, x).
    let sine = BURIAL_SINE;
    let cosine = 0;
    for (obstacles.search(ON_STATIC_BODY); obstacles.next();) {
      const hull = other.hullAt(model, 0);
      separation.measure(hull, corner);
      if (separation.gap > deepEnough || !obstacles.isSolid()) continue;
      for (let i = 0; i < hull.count; i++) {
        const toX = hull.x[i] - corner.x[0];
        const toY = hull.y[i] - corner.y[0];
        const distance = Math.sqrt(toX * toX + toY * toY);
        if (distance <= FLUSH_TOLERANCE * own.unit) continue;
        const rise = (x * toX + y * toY) / distance;
        const run = (x * toY - y * toX) / distance;
        if (rise < sine || (rise === sine && run <= cosine)) continue;
        sine = rise;
        cosine = run;
      }
    }
    if (Math.abs(cosine) <= REMAKE_COSINE) return false;
    const lean = cosine > 0 ? -sine : sine;
    this.x = Math.abs(cosine) * x - lean * y;
    this.y = Math.abs(cosine) * y + lean * x;
    return true;
  }

  /** Takes the piece's foremost vertex along the normal. Returns false if the normal is that of one of its edges. */
  private findCorner(piece: Hull): boolean {
    const { x, y, corner } = this;
    let foremost = 0;
    for (let i = 0; i < piece.count; i++) {
      if (piece.count === 1 || x * piece.normalX[i] + y * piece.normalY[i] > OWN_NORMAL_COSINE) return false;
      if (x * (piece.x[i] - piece.x[foremost]) + y * (piece.y[i] - piece.y[foremost]) > 0) foremost = i;
    }
    corner.x[0] = piece.x[foremost];
    corner.y[0] = piece.y[foremost];
    return true;
  }
}
