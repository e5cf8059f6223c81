import { BodyField } from "../../model/body-columns.ts";
import {
  DYNAMIC,
  EDIT_FORCE,
  EDIT_IMPULSE,
  EDIT_POSITION,
  EDIT_ROTATION,
  EDIT_SPIN,
  EDIT_VELOCITY,
  STATIC,
} from "../../model/constants.ts";
import type { Model } from "../../model/model.ts";
import type { BodyStore } from "./body-store.ts";
import type { BatchEdit } from "./edit-listener.ts";

/** Whether body number `i` of a batch still lives, and is of a type that the edit applies to. */
export function takesPart({ bodies: { rows } }: Model, { parts, slots, firstId }: BatchEdit, i: number): boolean {
  const row = slots[i] * BodyField.Stride;
  if (rows[row + BodyField.Id] !== firstId + i) return false;
  if (parts & (EDIT_FORCE | EDIT_IMPULSE)) return rows[row + BodyField.Type] === DYNAMIC;
  return (parts & EDIT_POSITION) !== 0 || rows[row + BodyField.Type] !== STATIC;
}

/** Does to the model what the same edit of each body in turn would. The caller tells the back end. */
export function applyBatchEdit(model: Model, store: BodyStore, edit: BatchEdit): void {
  const { parts, slots, vectors = [], angulars = [] } = edit;
  const { rows } = model.bodies;
  const operands = { vector: { x: 0, y: 0 }, point: { x: 0, y: 0 }, angular: 0 };
  const isPush = (parts & (EDIT_FORCE | EDIT_IMPULSE)) !== 0;
  for (let i = 0; i < slots.length; i++) {
    if (!takesPart(model, edit, i)) continue;
    const row = slots[i] * BodyField.Stride;
    if (parts & (EDIT_POSITION | EDIT_VELOCITY)) {
      const field = row + (parts & EDIT_POSITION ? BodyField.X : BodyField.VelocityX);
      rows[field] = vectors[2 * i];
      rows[field + 1] = vectors[2 * i + 1];
    }
    if (parts & EDIT_ROTATION) store.writeAngle(slots[i], angulars[i]);
    if (parts & EDIT_SPIN) rows[row + BodyField.Spin] = angulars[i];
    if (isPush) {
      operands.vector.x = vectors[2 * i];
      operands.vector.y = vectors[2 * i + 1];
      operands.point.x = rows[row + BodyField.CenterX];
      operands.point.y = rows[row + BodyField.CenterY];
    }
    store.editModel(slots[i], parts, isPush ? operands : undefined);
  }
}
