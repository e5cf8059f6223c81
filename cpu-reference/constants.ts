// Numbers that both engines must agree on. The shader linker declares each of them in WGSL too.

/** The length below which differences in position do not matter, m. */
export const SLOP = 0.005;
/** Shapes closer than this get a contact, so that they can be stopped before they overlap, m. */
export const SPECULATIVE_DISTANCE = 4 * SLOP;
/** Another contact feature must be better by this much to be chosen, so that ties do not flicker, m. */
export const FEATURE_TOLERANCE = 0.1 * SLOP;
/** Closer than this, two points give no usable direction, m. */
export const COINCIDENT_DISTANCE = 1e-6;
/** Overlap is removed no faster than this, m/s. */
export const MAX_PUSH_SPEED = 3;
/** The most that a body turns in one substep, rad. */
export const MAX_SUBSTEP_TURN = 0.5;
/** A contact's two points bounce in turn, this many times over, so that a flat landing gives no spin. */
export const BOUNCE_ITERATIONS = 8;

/** A collider's box in the tree is wider than the collider by this share of its size... */
export const MARGIN_PER_SIZE = 0.2;
/** ...up to this much, m. */
export const MAX_MARGIN = 0.1;
/** A collider's rank is its size code above this many bits of slot number. */
export const RANK_SLOT_BITS = 24;
/** Size codes count quarter octaves. Each size class of the tree spans this many of them. */
export const SIZE_CLASS_SPAN = 12;
/** A sort key has two bits of size class above this many per axis: as many cells as an f32 box can tell apart. */
export const MORTON_AXIS_BITS = 23;
export const KEY_BITS = 2 * MORTON_AXIS_BITS + 2;
export const RADIX_BITS = 8;

/** The most vertices in one convex piece. A feature id has one byte for each side's vertex. */
export const MAX_VERTICES = 128;
/** The feature id of a manifold point that is absent. */
export const NO_FEATURE = 0xffff;

/** Colours 0 to COLOR_COUNT - 1 are solved one after another. */
export const COLOR_COUNT = 8;
/** In place of a colour: the contact is solved by mass-split Jacobi. */
export const LEFTOVER = COLOR_COUNT;
/** In place of a colour: the pair's boxes overlap, but its shapes are too far apart for a contact. */
export const APART = COLOR_COUNT + 1;

/** Body types. A slot that holds no body is VACANT. */
export const VACANT = 0;
export const STATIC = 1;
export const KINEMATIC = 2;
export const DYNAMIC = 3;
