// Whether a resting body is still in balance, as one of its contacts shows it.

import { LOAD_TOLERANCE, MAX_STRAIN, RINGING_TOLERANCE, TWIST_RATIO, URGENT_RATIO } from "../../model/constants.ts";
import type { Carried } from "./prepare.ts";

/** What a contact bore when both its bodies were last simulated. */
export interface Rest {
  /** The normal impulse of a substep, N·s. */
  restLoad: number;
  /** As shares of that: how much more the first point bore than the second, and the friction. */
  restSkew: number;
  restDrag: number;
  /** 0 while its load is much as it was. Else 1, or more if the change is urgent; up to MAX_STRAIN. */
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
 * Counts a step's strain, and returns whether the resting body must thaw. `ringing` is the contact's reduced mass times that body's
 * sleep threshold, N·s. In a step that `relieves`, any strain is enough.
 */
export function addStrain(rest: Rest, now: Carried, isSolid: boolean, ringing: number, relieves: boolean): boolean {
  const { restLoad } = rest;
  const load = now.normalImpulse1 + now.normalImpulse2;
  const allowed = LOAD_TOLERANCE * Math.min(load, restLoad) + RINGING_TOLERANCE * ringing;
  const twist =
    Math.abs(now.normalImpulse1 - now.normalImpulse2 - rest.restSkew * restLoad) +
    Math.abs(now.tangentImpulse - rest.restDrag * restLoad);
  const change = isSolid ? Math.max(Math.abs(load - restLoad), twist / TWIST_RATIO) : 0;
  const urgent = change < MAX_STRAIN * allowed ? Math.min(rest.strain + change / allowed, MAX_STRAIN) : MAX_STRAIN;
  const strain = change > URGENT_RATIO * allowed ? urgent : change > allowed ? 1 : 0;
  rest.strain = strain;
  return strain >= (relieves ? 1 : MAX_STRAIN) || (!isSolid && restLoad > 0);
}
