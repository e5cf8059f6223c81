import { BodyField } from "./body-columns.ts";
import { centerX, centerY } from "./center.ts";
import { AWAKE, CLEAR_FORCES, DYNAMIC, GONE, SHIFT_ORIGIN, VACANT } from "./constants.ts";
import { wake } from "./edit-bodies.ts";
import { add, type Vec2 } from "./math/vec2.ts";
import type { Model } from "./model.ts";

/** An edit of every body at once. */
export interface WorldEdit {
  /** EXPLODE, SHIFT_ORIGIN or CLEAR_FORCES. */
  readonly kind: number;
  /** The centre of an explosion, or the point that becomes the origin. */
  readonly position: Vec2;
  readonly radius: number;
  /** At the centre of an explosion. It falls to nothing at the radius, N·s. */
  readonly impulse: number;
  /** The categories that an explosion reaches. Default all. */
  readonly mask?: number;
}

/** With no mask, it reaches even what has no category. */
export const reaches = (mask: number, categories: number): boolean => (mask | 0) === -1 || (mask & categories) !== 0;

export function editWorld(model: Model, { kind, position, radius, impulse, mask = -1 }: WorldEdit): void {
  const bodies = model.bodies.rows;
  const { islands } = model.activity;
  for (let slot = 0; slot < model.bodies.slotCount; slot++) {
    const body = slot * BodyField.Stride;
    if (bodies[body + BodyField.Type] === VACANT) continue;
    if (kind === CLEAR_FORCES) {
      for (let field: number = BodyField.ForceX; field <= BodyField.Torque; field++) bodies[body + field] = 0;
    } else if (kind === SHIFT_ORIGIN) {
      bodies[body + BodyField.X] -= position.x;
      bodies[body + BodyField.Y] -= position.y;
    } else if (bodies[body + BodyField.Type] === DYNAMIC && (islands[slot] === AWAKE || islands[slot] < GONE)) {
      const dx = centerX(bodies, body) - position.x;
      const dy = centerY(bodies, body) - position.y;
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance >= radius || distance === 0 || !reaches(mask, bodies[body + BodyField.Categories])) continue;
      const gain = (bodies[body + BodyField.InverseMass] * impulse * (1 - distance / radius)) / distance;
      bodies[body + BodyField.VelocityX] += gain * dx;
      bodies[body + BodyField.VelocityY] += gain * dy;
      wake(model, slot, AWAKE);
    }
  }
  if (kind === SHIFT_ORIGIN) model.origin = add(model.origin, position);
  model.noteBulkChange();
}
