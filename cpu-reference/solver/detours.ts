import { MAX_LEGS } from "../../model/constants.ts";
import { withRoom } from "../../model/math/grow.ts";

/** A place at which a body changed its course within a step. */
export const enum TurnField {
  /** Its delta position there, and the share of the step that was over. */
  ShiftX,
  ShiftY,
  Turn,
  Time,
  /** The static collider that it struck, if that is to be reported and no pair tells of it; else -1. */
  Obstacle,
  /** From the obstacle to the body. */
  NormalX,
  NormalY,
  /** In the world, m. */
  PointX,
  PointY,
  /** N·s. */
  NormalImpulse,
  TangentImpulse,
  /** m/s. */
  Approach,
  Stride,
}

/** The last bounce that the solver resolved, and an impact for each leg after it. */
const MAX_TURNS = MAX_LEGS + 1;

/** The turns that bodies took in this step. They are kept only while contacts are listened for. */
export class Detours {
  turns = new Float64Array(0);
  /** The bodies that have turned, in the order of their runs of turns; and the collider of each that went on. */
  bodies = new Int32Array(0);
  colliders = new Int32Array(0);
  count = 0;
  /** For each body: how many turns it took, and the farthest that one lies from the end of its path, m. */
  turnCounts = new Int32Array(0);
  reach = new Float64Array(0);
  private indices = new Int32Array(0);

  clear(bodyCount: number): void {
    while (this.count > 0) this.turnCounts[this.bodies[--this.count]] = this.reach[this.bodies[this.count]] = 0;
    this.turnCounts = withRoom(this.turnCounts, bodyCount);
    this.reach = withRoom(this.reach, bodyCount);
    this.indices = withRoom(this.indices, bodyCount);
  }

  /** The start of the row of one of a body's turns. */
  rowOf(body: number, turn: number): number {
    return (this.indices[body] * MAX_TURNS + turn) * TurnField.Stride;
  }

  /** Returns the start of a new row. A bounce, which has no `collider`, replaces the one before. `turns` may be replaced. */
  add(body: number, collider = -1): number {
    if (this.turnCounts[body] === 0) {
      this.indices[body] = this.count++;
      this.turns = withRoom(this.turns, this.count * MAX_TURNS * TurnField.Stride);
      (this.bodies = withRoom(this.bodies, this.count))[this.count - 1] = body;
      this.colliders = withRoom(this.colliders, this.count);
    }
    this.colliders[this.indices[body]] = collider;
    if (collider < 0) this.turnCounts[body] = 0;
    const row = this.rowOf(body, this.turnCounts[body]++);
    this.turns[row + TurnField.Obstacle] = -1;
    return row;
  }
}
