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
