import { VertexField } from "./collider-columns.ts";
import { withRoom } from "./math/grow.ts";
import { edgeNormals, type Vec2 } from "./math/vec2.ts";

/** The outlines of all colliders, each a run of vertices. A freed run serves the next of its length. */
export class VertexPool {
  rows = new Float64Array(0);
  slotCount = 0;
  readonly stride = VertexField.Stride;
  private runCount = 0;
  private readonly freeRunsByLength: (number[] | undefined)[] = [];

  /**
   * Stores an anticlockwise outline at `scale` times its size, and returns the slot of its first vertex. Each of
   * `ghosts` takes a further row, as its normal.
   */
  allocate(vertices: readonly Vec2[], ghosts: readonly Vec2[], scale = 1): number {
    const normals = [...edgeNormals(vertices), ...ghosts];
    const first = this.freeRunsByLength[normals.length]?.pop() ?? this.slotCount;
    this.runCount++;
    this.slotCount = Math.max(this.slotCount, first + normals.length);
    this.rows = withRoom(this.rows, this.slotCount * VertexField.Stride);
    normals.forEach((normal, i) => {
      const row = (first + i) * VertexField.Stride;
      this.rows[row + VertexField.X] = scale * vertices[i % vertices.length].x;
      this.rows[row + VertexField.Y] = scale * vertices[i % vertices.length].y;
      this.rows[row + VertexField.NormalX] = normal.x;
      this.rows[row + VertexField.NormalY] = normal.y;
    });
    return first;
  }

  rowsFor(): Float64Array {
    return this.rows;
  }

  /** A pool that has become empty starts again, so a restore needs no more room than its own outlines take. */
  release(first: number, count: number): void {
    (this.freeRunsByLength[count] ??= []).push(first);
    if (--this.runCount === 0) this.slotCount = this.freeRunsByLength.length = 0;
  }
}
