import { ON_DYNAMIC_BODY, ON_STATIC_BODY, SENSOR } from "../constants.ts";
import { ColliderField } from "./fields.ts";

/** Whether the collider whose row starts at `row` collides with this filter. A shared group overrules the masks. */
export function passesFilter(
  colliders: Float64Array,
  row: number,
  category: number,
  mask: number,
  group: number,
): boolean {
  if (group !== 0 && group === colliders[row + ColliderField.Group]) return group > 0;
  return (
    (colliders[row + ColliderField.Category] & mask) !== 0 && (colliders[row + ColliderField.Mask] & category) !== 0
  );
}

/** Whether the colliders whose rows start at `a` and `b` can touch. Solid ones need a dynamic body between them. */
export function mayMeet(colliders: Float64Array, a: number, b: number): boolean {
  if (colliders[a + ColliderField.Body] === colliders[b + ColliderField.Body]) return false;
  const flagsA = colliders[a + ColliderField.Flags];
  const flagsB = colliders[b + ColliderField.Flags];
  if (((flagsA | flagsB) & (ON_DYNAMIC_BODY | SENSOR)) === 0 || flagsA & flagsB & ON_STATIC_BODY) return false;
  const category = colliders[a + ColliderField.Category] | 0;
  const mask = colliders[a + ColliderField.Mask] | 0;
  return passesFilter(colliders, b, category, mask, colliders[a + ColliderField.Group] | 0);
}
