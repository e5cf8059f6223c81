// The tree sorts colliders by their spaces first, so each space has a subtree, and a search passes over those of others.
//
// A space's bucket is 0 for the shared space, and else its low bits under a set bit. A node's code is the leading bits that
// the buckets under it share, then a 1, then zeros. Two spaces in one bucket are told apart at the leaves.

import { SPACE_BITS } from "./constants.ts";

const IS_OWN = 1 << (SPACE_BITS - 1);

export const bucketOf = (space: number): number => (space === 0 ? 0 : IS_OWN | (space & (IS_OWN - 1)));

/** The code of a node whose first and last leaves have these buckets. */
export function codeOfBuckets(first: number, last: number): number {
  const unshared = 32 - Math.clz32(first ^ last);
  return (((first >> unshared) << 1) | 1) << unshared;
}

/** Whether a node with this code may hold what a collider in a bucket meets. */
export function mayMeetBucket(code: number, bucket: number): boolean {
  const mark = code & -code;
  return bucket === 0 || code === mark || (code ^ (bucket << 1)) < 2 * mark;
}
