// Sizes that the kernels and the host that dispatches them share. The linker fills them into WGSL too.

import {
  BULLET,
  ON_DYNAMIC_BODY,
  ON_KINEMATIC_BODY,
  ON_STATIC_BODY,
  OVERFLOW,
  REPORTS,
  SENSOR,
} from "../model/constants.ts";

export const WORKGROUP_SIZE = 64;
/** The workgroup of a kernel that takes several passes in turn: the most that every device allows. */
export const WIDE_GROUP = 256;
/** Four units in the last place of an f32, relative: covers the rounding of a world coordinate. */
export const ROUNDING = 4.8e-7;
/** The largest f16. */
export const MAX_HALF = 65504;
/** Keys per workgroup of the radix sort. It equals the radix: each thread also tallies one digit. */
export const SORT_BLOCK = 256;
/** Values per workgroup of the prefix sum. */
export const SCAN_TILE = 2048;
/** Each entry of the bounds pyramid covers this many of the level below. */
export const PYRAMID_FAN = 8;
/** The pyramid ends at a level above the first with room for no more entries than this. */
export const PYRAMID_TOP = 2 * PYRAMID_FAN;
/** A node of the tree has these of its colliders' flags. In place of the others it says... */
export const NODE_FLAGS = ON_DYNAMIC_BODY | ON_STATIC_BODY | ON_KINEMATIC_BODY | SENSOR | REPORTS | BULLET;
/** ...whether a box under it moved in this step... */
export const BOX_MOVED = 2;
/** ...whether, once the tree is swept, a body under it moves in this step... */
export const MOVES = 4;
/** ...the widest halo under it: NEAR_SIZES, FAR_SIZES or DEEP_SIZES. The last has both bits, and so masks all three... */
export const THAWS_NEAR = 0x20;
export const THAWS_FAR = 0x200;
export const THAWS_DEEP = THAWS_NEAR | THAWS_FAR;
/** ...and whether it has yet to be fitted. With none of these before and after, a refit passes over it. */
export const IS_UNFITTED = 8;
export const CHANGED = BOX_MOVED | MOVES | THAWS_DEEP | IS_UNFITTED;
/** Of a leaf, or an entry of the pyramid: it is simulated or has changed, so the step must list it and what is near it. */
export const IS_DUE = 0x10;
/** The step lists leaves in blocks, each of which is an entry of the pyramid's second level. */
export const LEAF_BLOCK = PYRAMID_FAN * PYRAMID_FAN;
/** Blocks are found by their groups, each of which is an entry of the fourth level. */
export const LEAF_GROUP = LEAF_BLOCK * LEAF_BLOCK;
/**
 * The lists of blocks: those to refit; those that may have a pair with a leaf that IS_DUE; those that a halo may reach; and those that
 * a box which has moved may meet. The last list is of the groups that may have a block in any of those.
 */
export const FIT_LIST = 0;
export const PAIR_LIST = 1;
export const THAW_LIST = 2;
export const SEARCH_LIST = 3;
export const GROUP_LIST = 4;
export const LIST_COUNT = 5;
/** The listings of blocks in a step: the first, those that add to it, and the one that fills the last two lists. A query's leaves the marks for the step. */
export const FIRST_LISTING = 0;
export const QUERY_LISTING = 1;
export const LATER_LISTING = 2;
export const FULL_LISTING = 3;
/** Added to one of those: it lists the groups. */
export const OF_GROUPS = 4;
/** A swept tree has the paths that all bodies are to take; that they have taken; or that the kinematic ones are to take. */
export const COMING_PATHS = 0;
export const PAST_PATHS = 1;
export const KINEMATIC_PATHS = 2;
/** The tree is sorted at this interval, if it is worn. */
export const STEPS_PER_SORT = 8;
/**
 * Which body's `mark` holds what. First, the latest tick on the wake flag of an island of several bodies, the last at which
 * a simulated body was not drowsy, and the last of a search for islands that took in all bodies.
 */
export const FLAGGED_AT = 0;
export const RESTLESS_AT = 1;
export const WHOLE_AT = 2;
/** These two are 0 only if no body is RESTING, and if none is FROZEN. */
export const MAY_REST = 3;
export const HAS_FROZEN = 4;
/** The last ticks at which a sweep stopped a body, and at which a body had news. */
export const STOPPED_AT = 5;
export const NEWS_AT = 6;
/** Which of two lists holds the words that have a due body, and from here the lengths of both. A step reads one list and starts the other. */
export const DUE_SIDE = 7;
export const DUE_LENGTHS = 8;
/** From here on, four words for each 32 bodies: those that the step must list, those whose colliders it must, and an entry of each list. */
export const FIRST_BITS = 10;
/** A further flag of a pair on the device: the normal impulses that it holds are not zero. */
export const BEARS_LOAD = 0x1000000;
/** A pair on the device keeps the shares of its rest impulses in bytes, in steps of one over this. */
export const SHARE_STEPS = 32;
/** Some buffers hold their items in tiles of this many, member by member. So a pass fetches only the members that it needs. */
export const TILE = 8;
/** Contacts that share a set of counters when they are laid out by colour. */
export const COLOR_BLOCK = 1024;
/** How opaque the renderers draw a sensor. */
export const SENSOR_OPACITY = 0.3;
/** How wide they draw a joint. */
export const JOINT_PIXELS = 1.5;
/** The overlays' line colours are those of the solver's colours and its overflow constraints, and then these. */
export const BOX_LINE = OVERFLOW + 1;
export const CONTACT_LINE = OVERFLOW + 2;
export const LINE_COLOR_COUNT = OVERFLOW + 3;
/** How long they draw the tick at a contact point, and how bright a sleeping body. */
export const CONTACT_PIXELS = 8;
export const SLEEP_SHADE = 0.4;
/** The phases of an iteration. */
export const WARM_START_PHASE = 0;
export const BIASED_PHASE = 1;
export const RELAX_PHASE = 2;
export const PHASE_COUNT = 3;
/** Solving in turn starts at a colour and ends with the overflow constraints, unless it is given one of these for a colour. */
export const LAST_COLOR_ALONE = OVERFLOW + 1;
export const WHOLE_SOLVE = OVERFLOW + 2;
/** For each body, the `overflow` buffer has a count and six sums of two words. */
export const OVERFLOW_WORDS = 13;
/** Where in the solve the bodies are integrated: after an iteration of each phase. */
export const AFTER_WARM_START = WARM_START_PHASE;
export const BETWEEN_SUBSTEPS = BIASED_PHASE;
export const AFTER_SUBSTEPS = RELAX_PHASE;
/** The first and the last round of bounces. Like those between, one is even and the other odd. */
export const FIRST_ROUND = 2;
export const LAST_ROUND = 3;
/** What a sweep against moving colliders does: see its kernel. */
export const OFFERS_CARRIER = 1;
export const ONLY_BULLETS = 2;
export const ONLY_KINEMATICS = 4;
/** The flags of a body's record for kernels, above its EDIT_ bits. One whose island is about to wake is both awake and asleep. */
export const RECORD_AWAKE = 0x1000;
export const RECORD_ASLEEP = 0x2000;
export const RECORD_MAY_SLEEP = 0x4000;
export const RECORD_GONE = 0x8000;
/** The flags of a contact's record. */
export const CONTACT_BEGAN = 1;
export const CONTACT_OFF = 2;
