import { ColliderField } from "./collider-columns.ts";
import { NEW_BODY, NEW_GROUP, NEW_KIND, NEW_MASKS, ON_DYNAMIC_BODY, ON_STATIC_BODY, SENSOR } from "./constants.ts";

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

/**
 * 0 if the colliders whose rows start at `a` and `b` can touch. Otherwise the NEW_ flag of what keeps them apart: `a`
 * cannot touch any collider that is like `b` in that respect. Solid ones need a dynamic body between them.
 */
export function exclusionOf(colliders: Float64Array, a: number, b: number): number {
  const flagsA = colliders[a + ColliderField.Flags];
  const flagsB = colliders[b + ColliderField.Flags];
  if (((flagsA | flagsB) & (ON_DYNAMIC_BODY | SENSOR)) === 0 || flagsA & flagsB & ON_STATIC_BODY) return NEW_KIND;
  const category = colliders[a + ColliderField.Category] | 0;
  const mask = colliders[a + ColliderField.Mask] | 0;
  const group = colliders[a + ColliderField.Group] | 0;
  if (!passesFilter(colliders, b, category, mask, group))
    return group < 0 && group === colliders[b + ColliderField.Group] ? NEW_GROUP : NEW_MASKS;
  const spaceA = colliders[a + ColliderField.Space];
  const spaceB = colliders[b + ColliderField.Space];
  const areApart = spaceA !== spaceB && spaceA !== 0 && spaceB !== 0;
  return areApart || colliders[a + ColliderField.Body] === colliders[b + ColliderField.Body] ? NEW_BODY : 0;
}

/** The NEW_ flags of the respects in which two colliders differ. */
export function differencesOf(colliders: Float64Array, a: number, b: number): number {
  const groupA = colliders[a + ColliderField.Group];
  const groupB = colliders[b + ColliderField.Group];
  const flags = colliders[a + ColliderField.Flags] ^ colliders[b + ColliderField.Flags];
  const hasSameMasks =
    colliders[a + ColliderField.Category] === colliders[b + ColliderField.Category] &&
    colliders[a + ColliderField.Mask] === colliders[b + ColliderField.Mask] &&
    Math.max(groupA, 0) === Math.max(groupB, 0);
  return (
    (colliders[a + ColliderField.Body] === colliders[b + ColliderField.Body] ? 0 : NEW_BODY) |
    (flags & (ON_DYNAMIC_BODY | ON_STATIC_BODY | SENSOR) ? NEW_KIND : 0) |
    (groupA === groupB ? 0 : NEW_GROUP) |
    (hasSameMasks ? 0 : NEW_MASKS)
  );
}
