import { MAX_COORDINATE } from "./constants.ts";

/**
 * Whether a sum of speeds is a number that a body can have. A contact or a joint passes over a body that
 * has another, so that one which is about to run away takes no other with it.
 */
export const isInRange = (speed: number): boolean => Math.abs(speed) <= MAX_COORDINATE;
