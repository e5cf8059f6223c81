import { NO_FEATURE, SPECULATIVE_DISTANCE } from "../../model/constants.ts";
import { ContactField } from "../broad-phase/pair-list.ts";
import type { Manifold } from "./manifold.ts";

export const NO_MATCH = -1;

/**
 * Which of a contact's former points (0 or 1) point `which` continues: the one with its feature id,
 * else one close by, since ids flicker where features tie. `taken` is matched already. The point is
 * measured as the contact's anchors are.
 */
export function matchPoint(
  manifold: Manifold,
  which: number,
  contacts: Float64Array,
  contact: number,
  formerFeature1: number,
  formerFeature2: number,
  taken: number,
): number {
  const point = which === 0 ? manifold.point1 : manifold.point2;
  const nearby = SPECULATIVE_DISTANCE * manifold.unit;
  if (point.feature === NO_FEATURE) return NO_MATCH;
  if (point.feature === formerFeature1 && taken !== 0) return 0;
  if (point.feature === formerFeature2 && taken !== 1) return 1;
  for (let former = 0; former < 2; former++) {
    if (former === taken || (former === 0 ? formerFeature1 : formerFeature2) === NO_FEATURE) continue;
    const dx = point.x - contacts[contact + (former === 0 ? ContactField.Anchor1X : ContactField.Anchor2X)];
    const dy = point.y - contacts[contact + (former === 0 ? ContactField.Anchor1Y : ContactField.Anchor2Y)];
    if (dx * dx + dy * dy < nearby * nearby) return former;
  }
  return NO_MATCH;
}
