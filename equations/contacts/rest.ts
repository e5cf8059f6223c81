// Whether a resting body is still in balance, as one of its contacts shows it.

import { LOAD_TOLERANCE, STRAIN_STEPS, SUDDEN_RATIO, TWIST_RATIO, WEIGHT_TOLERANCE } from "../../model/constants.ts";
import type { Carried } from "./prepare.ts";

/** What a contact bore when both its bodies were last simulated. */
export interface Rest {
  /** The normal impulse of a substep, N·s. */
  restLoad: number;
  /** As shares of that: how much more the first point bore than the second, and the friction. */
  restSkew: number;
  restDrag: number;
  /** For how many steps on end its load has differed from that; negative if it has been less. */
  strain: number;
}

export function beginRest(
  rest: Rest,
  { normalImpulse1, normalImpulse2, tangentImpulse }: Carried,
  isSolid: boolean,
): void {
  const load = isSolid ? normalImpulse1 + normalImpulse2 : 0;
  rest.restLoad = load;
  rest.restSkew = load > 0 ? (normalImpulse1 - normalImpulse2) / load : 0;
  rest.restDrag = load > 0 ? tangentImpulse / load : 0;
  rest.strain = 0;
}

/**
 * Counts a step's strain, and returns whether the resting body must thaw. A pile rings at every blow, so a small change counts only
 * if it lasts. `weight` is a substep's impulse of gravity on the contact's reduced mass, N·s.
 */
export function addStrain(rest: Rest, now: Carried, isSolid: boolean, weight: number): boolean {
  const { restLoad, strain } = rest;
  const allowed = LOAD_TOLERANCE * restLoad + WEIGHT_TOLERANCE * weight;
  const push = now.normalImpulse1 + now.normalImpulse2 - restLoad;
  const twist =
    Math.abs(now.normalImpulse1 - now.normalImpulse2 - rest.restSkew * restLoad) +
    Math.abs(now.tangentImpulse - rest.restDrag * restLoad);
  const sign = (Math.abs(push) > allowed ? push : strain) < 0 ? -1 : 1;
  const count =
    isSolid && (Math.abs(push) > allowed || twist > TWIST_RATIO * allowed) ? Math.max(0, sign * strain) + 1 : 0;
  rest.strain = sign * Math.min(count, STRAIN_STEPS);
  return (
    (isSolid && (count >= STRAIN_STEPS || Math.abs(push) + twist > SUDDEN_RATIO * allowed)) ||
    (!isSolid && restLoad > 0)
  );
}
