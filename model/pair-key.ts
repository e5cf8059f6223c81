import { RANK_SLOT_BITS } from "./constants.ts";

/** One number for two slots, in either order. */
export const keyOfPair = (a: number, b: number): number => Math.min(a, b) * (1 << RANK_SLOT_BITS) + Math.max(a, b);
