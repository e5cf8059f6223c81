import { SLOP } from "../../model/constants.ts";
import { Axis } from "./collide-polygons.ts";
import type { Hull } from "./manifold.ts";

/**
 * The signed distance of two hulls. The best axis is an edge's normal, or else leads between the two
 * nearest vertices. Unlike GJK this also measures overlap, which a sweep that starts in contact needs.
 */
export class Separation {
  /** Negative in overlap, m. */
  gap = 0;
  /** From the first hull to the second. */
  normalX = 1;
  normalY = 0;
  private readonly axis = new Axis();

  constructor(private readonly unit: number) {}

  measure(a: Hull, b: Hull): void {
    this.gap = -Infinity;
    if (a.count > 1) this.tryEdges(a, b, 1);
    if (b.count > 1) this.tryEdges(b, a, -1);
    // In overlap an edge is the best axis. The test only saves work, so it need not shrink with small bodies.
    if (this.gap > -SLOP * this.unit || this.gap === -Infinity) this.tryVertices(a, b);
    this.gap -= a.radius + b.radius;
  }

  private tryEdges(hull: Hull, other: Hull, sign: number): void {
    const { axis } = this;
    axis.find(hull, other);
    if (axis.height <= this.gap) return;
    this.gap = axis.height;
    this.normalX = sign * hull.normalX[axis.edge];
    this.normalY = sign * hull.normalY[axis.edge];
  }

  private tryVertices(a: Hull, b: Hull): void {
    let nearest = Infinity;
    let x = 0;
    let y = 0;
    for (let i = 0; i < a.count; i++) {
      for (let j = 0; j < b.count; j++) {
        const dx = b.x[j] - a.x[i];
        const dy = b.y[j] - a.y[i];
        if (dx * dx + dy * dy >= nearest) continue;
        nearest = dx * dx + dy * dy;
        x = dx;
        y = dy;
      }
    }
    const distance = Math.sqrt(nearest);
    x = distance > 0 ? x / distance : 1;
    y = distance > 0 ? y / distance : 0;
    let top = -Infinity;
    let bottom = Infinity;
    for (let i = 0; i < a.count; i++) top = Math.max(top, x * a.x[i] + y * a.y[i]);
    for (let j = 0; j < b.count; j++) bottom = Math.min(bottom, x * b.x[j] + y * b.y[j]);
    if (bottom - top <= this.gap) return;
    this.gap = bottom - top;
    this.normalX = x;
    this.normalY = y;
  }
}
