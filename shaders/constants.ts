// Sizes that the kernels and the host that dispatches them share. The linker declares each in WGSL too.

export const WORKGROUP_SIZE = 64;
/** Keys per workgroup of the radix sort. It equals the radix: each thread also tallies one digit. */
export const SORT_BLOCK = 256;
/** Values per workgroup of the prefix sum. */
export const SCAN_TILE = 2048;
/** Each entry of the bounds pyramid covers this many of the level below. */
export const PYRAMID_FAN = 8;
/** The pyramid ends at a level with no more entries than this. */
export const PYRAMID_TOP = 2 * PYRAMID_FAN;
/** Pairs that share a set of counters when contacts are laid out by colour. */
export const PLACE_BLOCK = 256;

/** The parts of a body that an edit can write. */
export const EDIT_POSITION = 1;
export const EDIT_ROTATION = 2;
export const EDIT_VELOCITY = 4;
export const EDIT_SPIN = 8;
export const EDIT_PROPERTIES = 16;
