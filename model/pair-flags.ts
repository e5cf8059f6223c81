import { ColliderField } from "./collider-columns.ts";
import {
  JOINT_FILTERED,
  MOVABLE_A,
  MOVABLE_B,
  ON_DYNAMIC_BODY,
  REPORTED,
  REPORTS,
  SENSES,
  SENSOR,
} from "./constants.ts";
import type { Model } from "./model.ts";

/** The flags that a pair has from its colliders and their joints. */
export function pairFlagsOf(
  { colliders: { rows: colliders }, jointGraph }: Model,
  colliderA: number,
  colliderB: number,
): number {
  const a = colliderA * ColliderField.Stride;
  const b = colliderB * ColliderField.Stride;
  const flagsA = colliders[a + ColliderField.Flags];
  const flagsB = colliders[b + ColliderField.Flags];
  const isFiltered = jointGraph.isFilteredByJoint(
    colliders[a + ColliderField.Body] | 0,
    colliders[b + ColliderField.Body] | 0,
  );
  return (
    (flagsA & ON_DYNAMIC_BODY ? MOVABLE_A : 0) |
    (flagsB & ON_DYNAMIC_BODY ? MOVABLE_B : 0) |
    ((flagsA | flagsB) & SENSOR ? SENSES : isFiltered ? JOINT_FILTERED : 0) |
    ((flagsA | flagsB) & REPORTS ? REPORTED : 0)
  );
}
