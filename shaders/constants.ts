// Sizes that the kernels and the host that dispatches them share. The linker fills them into WGSL too.

import { LEFTOVER } from "../cpu-reference/constants.ts";

export const WORKGROUP_SIZE = 64;
/** Four units in the last place of an f32, relative: covers the rounding of a world coordinate. */
export const ROUNDING = 4.8e-7;
/** Keys per workgroup of the radix sort. It equals the radix: each thread also tallies one digit. */
export const SORT_BLOCK = 256;
/** Values per workgroup of the prefix sum. */
export const SCAN_TILE = 2048;
/** Each entry of the bounds pyramid covers this many of the level below. */
export const PYRAMID_FAN = 8;
/** The pyramid ends at a level with no more entries than this. */
export const PYRAMID_TOP = 2 * PYRAMID_FAN;
/** Beside its colliders' flags, a node of the tree says whether a box under it moved in this step... */
export const BOX_MOVED = 0x10000;
/** ...and, once the tree is swept, whether a body under it has any travel. */
export const TRAVELS = 0x20000;
/** Pairs that share a set of counters when contacts are laid out by colour. */
export const PLACE_BLOCK = 256;
/** Within a block, each colour has a counter, and so do the leftovers and the dormant contacts. */
export const DORMANT_BUCKET = LEFTOVER + 1;
export const BUCKET_COUNT = LEFTOVER + 2;
/** How opaque the renderers draw a sensor. */
export const SENSOR_OPACITY = 0.3;
/** How wide they draw a joint. */
export const JOINT_PIXELS = 1.5;
/** The overlays' line colours are those of the solver's colours and its leftovers, and then these. */
export const BOX_LINE = LEFTOVER + 1;
export const CONTACT_LINE = LEFTOVER + 2;
export const LINE_COLOR_COUNT = LEFTOVER + 3;
/** How long they draw the tick at a contact point, and how bright a sleeping body. */
export const CONTACT_PIXELS = 8;
export const SLEEP_SHADE = 0.4;
/** The phases of a sweep. */
export const WARM_START_PHASE = 0;
export const PUSH_PHASE = 1;
export const RELAX_PHASE = 2;
