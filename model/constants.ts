// Numbers that both engines must agree on. The shader linker fills them into WGSL too.
// Lengths and speeds are in metres, and are multiplied by the world's `unitsPerMeter` where they are used.
// For a small body the tolerances of its contacts are smaller: see shrink.ts.

/**
 * A dynamic body with less `BodyField.Reach` than this has its tolerances halved, once for each doubling that it lacks, m.
 * A body 10 cm long reaches 5 cm, and that estimate is at least 3/4 of the truth.
 */
export const FULL_SIZE_REACH = 0.0375;
export const MAX_SHRINK = 31;
/** The number of halvings lies above this many bits in a collider's flags, and on the device in a pair's. No flag is higher. */
export const SHRINK_SHIFT = 26;

/** The length below which differences in position do not matter, m. */
export const SLOP = 0.005;
/** Shapes closer than this get a contact, so that they can be stopped before they overlap, m. */
export const SPECULATIVE_DISTANCE = 4 * SLOP;
/** A collider that moves this far in a step has a course: its contacts are found ahead, where that meets another's, m. */
export const FAST_DISTANCE = 0.2 * SLOP;
/** It looks ahead by at most this many times its own radius. */
export const LOOK_AHEAD_RADII = 3.5;
/** Two paths that are still undecided after this many advances get no contact ahead. */
export const LOOK_AHEAD_ADVANCES = 8;
/** Another contact feature must be better by this much to be chosen, so that ties do not flicker, m. */
export const FEATURE_TOLERANCE = 0.1 * SLOP;
/** Closer than this, two points give no usable direction, m. */
export const COINCIDENT_DISTANCE = 1e-6;
/** Between edges that are all but in line, height alone cannot choose. Lying past an edge's end counts this much. */
export const OVERSHOOT_WEIGHT = 1e-3;
/** A pivot of a contact's system counts as at least this share of its diagonal, which keeps the system regular however close its points lie. */
export const MIN_PIVOT = 0.005;
/** A change that leaves a point with no impulse whatever the other point does, and is still far within f32, N·s. */
export const LET_GO = -1e24;
/** An impulse that parts two bodies by less than this may be rounding, so it counts as no push, m/s. */
export const MIN_PUSH_SPEED = 1e-4;
/** Overlap is projected out where it is deeper than half the slop and this many times what its load explains... */
export const EXPLAINED_DEPTHS = 3;
/** ...no faster than this, m/s. */
export const MAX_PUSH_SPEED = 3;
/** A contact's spring adds at most this share of the load that the step began with, so overlap gives next to no speed. */
export const SPRING_SHARE = 0.1;
/** Overlap this deep shows that the iterations lag behind, m. */
export const LAG_DEPTH = 0.001;
/** Then an iteration overshoots by this share. Above 1/3 is unstable... */
export const OVERSHOOT = 0.32;
/** ...and by this share of that more as a load falls, and less as it rises. */
export const OVERSHOOT_SKEW = 0.25;
/** Friction has no such skew to damp it, and so overshoots by this share as much. */
export const FRICTION_OVERSHOOT = 0.5;
/** What a contact bears beyond this many times the load that it began the step with is a shock. */
export const SHOCK_RATIO = 2.3;
/** A shock loses this share in each substep, until the overlap is SHOCK_DEPTH times the contact's shorter arm. */
export const SHOCK_YIELD = 0.2;
export const SHOCK_DEPTH = 0.04;
/** This share of a shock is left out of the next step's warm start. */
export const SHOCK_CUT = 0.7;
/** The springs of two points between dynamic bodies give way to this share less of the load that both bear. */
export const FACE_SHARE = 0.33;
/** Dynamic bodies that a load presses together at one point, deeper than this, meet in a patch, m... */
export const PATCH_DEPTH = 0.0005;
/** ...that bears a torque at an arm of this many times the rest of the depth, times the friction up to 1. */
export const PATCH_SLOPE = 24;

/** Speeds below this are dropped, m/s. Left to decay, they turn subnormal and slow every iteration. */
export const NEGLIGIBLE_SPEED = 1e-30;
/** Likewise, adding this and taking it away drops an impulse below 10⁻⁴⁶ N·s. */
export const IMPULSE_ROUNDER = 1e-30;
export const FULL_TURN = 6.283185307179586;

/** The stages of a collision. */
export const WEIGH_STAGE = 0;
export const COMPRESS_STAGE = 1;
export const EXPAND_STAGE = 3;
export const FOLLOW_STAGE = 4;
export const CAP_STAGE = 6;
/** The most contacts in one collision. */
export const MAX_BLOWS = 8;
/** Each half of a collision ends when no speed changes by this share of the fastest approach, or after so many iterations. */
export const COLLISION_TOLERANCE = 1e-5;
export const COLLISION_ITERATIONS = 64;
/** An impulse that changes a point's speed by less than this share of its approach may be what that tolerance leaves over. */
export const MIN_BLOW_SHARE = 1e-4;
/** The most by which expansion makes up for a compression that has not converged. */
export const MAX_EXPANSION = 4;
/** A contact that has struck or waited in so many rounds of a step is being squeezed, and is left to the iterations. */
export const MAX_WAITS = 4;
/** Two dynamic bodies bounce only off a blow of this many times what presses them together in a step... */
export const PRESS_RATIO = 12;
/** ...and not at all if they began the step at rest on each other, pressed by enough for this speed, m/s. */
export const PRESSED_SPEED = 0.05;

/** The most bodies, and the most convex pieces, in a world: a collider's rank has 24 bits for its slot. */
export const MAX_SLOTS = 16_000_000;
/** The largest size of any number given. It keeps products within f32 and cells within i32. */
export const MAX_MAGNITUDE = 1e9;
/** A body that goes further out than this, or whose motion is no number, has run away. A cell of the GPU holds this. */
export const MAX_COORDINATE = 2e9;
/** So has a body on which a kernel puts a larger force or torque than this. */
export const MAX_FORCE = 1e30;
export const MAX_RESTITUTION = 100;
/** A collider may overlap the boxes of this many others of its size or larger, and a world this many pairs and so many more for each collider. */
export const MAX_PARTNERS = 1024;
export const MAX_PAIRS = 1 << 21;
export const MAX_PAIRS_PER_COLLIDER = 32;
/**
 * A search passes over a run of colliders that it cannot meet at the cost of one. Each search counts those runs in
 * batches, and a step may take so many batches and one more for each collider.
 */
export const EXCLUSION_BATCH = 256;
export const MAX_EXCLUSION_BATCHES = 1 << 16;

/** A contact that slides slower than this has its static friction, m/s. */
export const STICK_SPEED = 0.01;
/** Two surfaces that differ in height by less than this are flush, m. */
export const FLUSH_TOLERANCE = 0.001;
/** A contact this deep in a seam may be wedged there, m. A sharp point sinks many times as far as its sides overlap. */
export const WEDGE_DEPTH = 0.01 * SLOP;
/** The cosine of the angle within which two faces' normals count as the same: 8°. */
export const SAME_FACE_COSINE = 0.99;
/** The cosine of the angle within which an edge counts as facing a contact's normal: 26°. */
export const FACING_COSINE = 0.9;
/** The cosine of the angle within which a contact's normal is an edge's own: a quarter of a degree. */
export const OWN_NORMAL_COSINE = 0.99999;
/** A neighbour reaches past a vertex if it rises from it by more than this sine, and more than WEDGE_DEPTH. */
export const BURIAL_SINE = 0.002;
/** A contact with a buried corner is made again on a face that is within the angle of this cosine of its normal: 60°. */
export const REMAKE_COSINE = 0.5;
/** A contact at a chain's end is a ghost if the ghost edge rises toward its normal by more than this sine. */
export const GHOST_SINE = 0.1;

/** A one-way collider is solid to a contact whose normal is within the angle of this cosine of its direction: 60°. */
export const ONE_WAY_COSINE = 0.5;

/** A collider is swept if it moves further than this share of its inner radius in a step. */
export const FAST_SHARE = 0.5;
/** A sweep lets a collider sink by this share of its inner radius, and keeps its centroid as far from static shapes. */
export const SINK_SHARE = 0.25;
/** The least that a sweep lets a collider sink, and the least that it keeps a centroid away, m. */
export const MIN_SINK = 0.2 * SLOP;
/** A sweep that is still undecided after this many advances stops the body where it has got to. */
export const MAX_ADVANCES = 32;
/** A body is in free flight if contacts changed its velocity by less than this in the last substep, m/s. One that they have let go keeps some rounding. */
export const MIN_FLIGHT_PUSH = 1e-5;
/** A body that a static shape stops goes on in at most this many legs. */
export const MAX_LEGS = 6;
/** Bullets are swept this many times, since one that is stopped may then stand in another's way. */
export const BULLET_ROUNDS = 2;

/** The default of `sleepThreshold` for a body that is not small, m/s. */
export const SLEEP_SPEED = 0.05;
/** An island sleeps once all its bodies have been still for this long, s. Rounding must not decide step 30. */
export const TIME_TO_SLEEP = 0.499;
/** Islands are found, and may fall asleep, at this interval. With spaces it is every step, so that an episode can start in any. */
export const STEPS_PER_SLEEP_CHECK = 8;
/**
 * In a world of more than so many bodies that search passes over the resting ones, and takes their islands to be awake. It takes them in
 * at this interval, and whenever all the others are drowsy.
 */
export const MOST_SEARCHED = 1 << 14;
export const STEPS_PER_WHOLE_CHECK = 64;

/** A body may rest once it has been still for this long, s; in an island with at least so many that have. */
export const TIME_TO_REST = 0.249;
export const LEAST_RESTING = 128;
/** A pile is deep where its load presses a contact in by this much, m. Until some of it rests, it may ring there for this long, s. */
export const DEEP_PRESS = 0.00025;
export const TIME_TO_RING = 4;
/** It may not rest for so many steps after it has thawed. */
export const THAW_STEPS = 8;
/** In place of those steps: it rests, or will when it is awake. */
export const FROZEN = -1;
/** It rested until its load changed, and now thaws what is above and below it. */
export const OVERLOADED = THAW_STEPS + 1;
/** What moves or is edited thaws a collider within this many times that one's size... */
export const NEAR_SIZES = 3;
/** ...or this many, if it is faster than STRIKE_SPEED, m/s. A blow travels about ten bodies in a step. */
export const FAR_SIZES = 14;
export const STRIKE_SPEED = 1;
/** What is OVERLOADED reaches as far as that to each side, and this far along gravity. A load passes only through what can sink together. */
export const DEEP_SIZES = 100;
/**
 * The load of a resting body's contact may change by this share, and by the impulse that changes the contact's speed by this many times the
 * sleep threshold. A pile freezes while it still rings at that speed, and keeps the stress. With much less, each thaw sets off the next.
 */
export const LOAD_TOLERANCE = 0.03;
export const RINGING_TOLERANCE = 1.75;
/** Its friction, and where the load lies, may change this many times as much. */
export const TWIST_RATIO = 2;
/**
 * A contact that has changed more is under strain. All such overload their bodies together, every STEPS_PER_WHOLE_CHECK, which shares
 * the cost. One that has changed over this many times as much does so sooner: when those multiples add up to MAX_STRAIN, over steps on end.
 */
export const URGENT_RATIO = 4;
export const MAX_STRAIN = 64;

/** What the search for islands marks on a body: it has not been still for TIME_TO_SLEEP; nor for TIME_TO_REST. A root gathers these two. */
export const RESTLESS = 1;
export const STIRRING = 2;
/** It bears a load: any; one with friction, on a static body; one on a resting body. */
export const LOADED = 4;
export const ON_GROUND = 8;
export const ON_RESTING = 0x10;
/** It may not rest, since it has a joint, a contact under strain, or one that a program sees in each step. */
export const BARRED = 0x20;
/** It has a deep contact of which one body is RESTLESS; it is ON_RESTING. A root gathers these two as well. */
export const RINGING = 0x40;
export const BESIDE_RESTING = 0x80;
export const GATHERED = RESTLESS | STIRRING | RINGING | BESIDE_RESTING;
/** On a root: a body that may rest is ON_GROUND or ON_RESTING. The bits above count those that are still enough. */
export const GROUNDED = 0x100;
export const ONE_CALM = 0x200;

/** A collider's box in the tree is wider than the collider by this share of its size... */
export const MARGIN_PER_SIZE = 0.2;
/** ...up to this much, m. */
export const MAX_MARGIN = 0.1;
/** A collider's rank is its size code above this many bits of slot number. */
export const RANK_SLOT_BITS = 24;
/** The size code of a collider 1 m in size. */
export const UNIT_SIZE_CODE = 128;
/** Size codes count quarter octaves. Each size class of the tree spans this many of them. */
export const SIZE_CLASS_SPAN = 12;
/** A sort key has two bits of size class above this many per axis: as many cells as an f32 box can tell apart. */
export const MORTON_AXIS_BITS = 23;
export const KEY_BITS = 2 * MORTON_AXIS_BITS + 2;
/** In a world with spaces, a key has this many bits more, for its space, and is sorted as two whole words. */
export const SPACE_BITS = 15;
export const SPACED_KEY_BITS = 64;
/**
 * A collider in a space ranks this many size codes lower. So it owns its pairs with the shared ground, whose pieces
 * could not own those of all the copies that stand on them.
 */
export const SPACED_RANK_DROP = 16;
export const RADIX_BITS = 8;

/** The most vertices in one convex piece. A feature id has one byte for each side's vertex. */
export const MAX_VERTICES = 128;
/** In a forced collision: the reference edge stands for its plane, at any distance, on past its start or past its end. */
export const PAST_START = 2 * MAX_VERTICES;
export const PAST_END = 2 * PAST_START;
/** The feature id of a manifold point that is absent. */
export const NO_FEATURE = 0xffff;

/** Colours 0 to COLOR_COUNT - 1 are solved one after another. */
export const COLOR_COUNT = 8;
/** An anchored contact's gap ranks as this times its square root, from -SPECULATIVE_DISTANCE: in steps of 0.01 mm at 0, and up to 4 m. */
export const GAP_RANKS = 32768;
/** The rank counts in this many rounds of bids. The next has the whole hash, which parts any number of contacts with one gap. */
export const RANKED_ROUNDS = 3;
/** An anchored contact that closes faster than this bids again, so that it takes its turn among those that are new, m/s. */
export const REBID_SPEED = 0.25;
/** In place of a colour: the contact is solved by mass-split Jacobi. */
export const OVERFLOW = COLOR_COUNT;
/** In place of a colour: the contact is with a seam that a neighbouring surface covers, and is not solved. */
export const GHOST = COLOR_COUNT + 1;
/** In place of a colour: the pair's boxes overlap, but its shapes are too far apart for a contact. */
export const APART = COLOR_COUNT + 2;

/** A pair's flags. The first two say which of its bodies are dynamic. */
export const MOVABLE_A = 1;
export const MOVABLE_B = 2;
export const MOVABLE_BOTH = 3;
/** No dynamic body of the pair is awake. It keeps its colour and impulses, and is not worked on. */
export const DORMANT = 4;
/** One body is still asleep, and so immovable, for this step. Its colours are in use, so the contact takes none. */
export const PINNED = 8;
/** One of its colliders is a sensor. It stays APART. */
export const SENSES = 0x10;
/** One of its colliders reports. */
export const REPORTED = 0x20;
/** The pair overlaps a one-way collider that is not solid to it, and counts as APART. */
export const PASSING = 0x40;
/** The pair goes on passing until its shapes part. */
export const DROPPING = 0x80;
/** As of the last report. */
export const TOUCHING = 0x100;
/** Its first point continues one of the last step. The next bit says so of the second. */
export const KEPT = 0x200;
export const KEPT_BOTH = 0x600;
/** A hook or a kernel has switched its contact off for this step; it has the colour GHOST. */
export const SWITCHED_OFF = 0x800;
/** It is new. On the CPU no report has looked at it yet, and on the device no step has been taken with it. */
export const UNSEEN = 0x1000;
/** It touched when postSolve kernels last ran. */
export const MET = 0x2000;
/** One of its bodies rested when it was last worked on. It has the impulses that it bore before that. */
export const RESTED = 0x2000000;
/** The flags of a pair that the next step reads. */
export const LASTING_FLAGS = DORMANT | PASSING | DROPPING | TOUCHING | SWITCHED_OFF | MET | RESTED;
/** A joint keeps its bodies from colliding. It stays APART. */
export const JOINT_FILTERED = 0x8000;
/** Its shapes are apart, and its manifold is the one that they will have when they meet in this step. */
export const AHEAD = 0x10000;
/** The flags that a step works out afresh. */
export const STEP_FLAGS = AHEAD | DORMANT | PINNED | PASSING | DROPPING | KEPT_BOTH | SWITCHED_OFF | RESTED;

/** The kinds of report. A report has some of these, and a plan has those that someone listens for. */
export const BEGAN = 1;
export const ENDED = 2;
/** A collider came to a sensor during the step. If the report has the flag TOUCHING, it is still there. */
export const CROSSED = 4;
export const HIT = 8;
export const SOLVED = 0x10;
export const SLEPT = 0x20;
export const WOKE = 0x40;
export const LEFT = 0x80;
/** In a plan: the contacts are to be listed. */
export const LISTED = 0x100;
export const BROKE = 0x200;
/** A body has run away. It is GONE until the host has disabled it. */
export const RAN_AWAY = 0x400;

/** The kind of a kernel's reports. A is a counter's place, and B what it gained in the step, as a word. */
export const COUNTED = 1;
/** The stages of a step in which kernels run. */
export const STAGE_COUNT = 4;

/** What a collider did at a sensor during a step: nothing, went right through, or came in and is still there. */
export const MISSED = 0;
export const WENT_THROUGH = 1;
export const CAME_IN = 2;

/** Joint types. A rope is a distance joint. Those from DISTANCE_JOINT on have their drives along an axis. */
export const REVOLUTE_JOINT = 1;
export const WELD_JOINT = 2;
export const MOUSE_JOINT = 3;
export const FRICTION_JOINT = 4;
export const MOTOR_JOINT = 5;
export const PULLEY_JOINT = 6;
export const GEAR_JOINT = 7;
export const DISTANCE_JOINT = 8;
export const PRISMATIC_JOINT = 9;
export const WHEEL_JOINT = 10;

/** A joint's flags. */
export const HAS_LIMIT = 1;
export const HAS_MOTOR = 2;
export const HAS_SPRING = 4;
/** A distance joint with no spring, limit or motor. */
export const IS_ROD = 8;
/** Its two bodies do not collide. */
export const FILTERS_COLLISION = 16;
/** One of its bodies is disabled, or it has broken. */
export const SUSPENDED = 32;
/** Its motor only pulls. */
export const IS_ROPE = 64;
/** A weld with no linear spring. */
export const IS_WELDED = 128;
/** It holds its anchors together rigidly: a hinge, or such a weld. */
export const IS_HINGED = 256;
/** A winch's rope is slack below this share of what is paid out, which f32's rounding does not reach. */
export const SLACK_SHARE = 0.99999;

/** Joints share the colours below this with contacts. The rest are left for contacts with the ground. */
export const SHARED_COLOR_COUNT = 6;
/** The colours from here up to SERIAL are the joints' own, and are solved before the shared ones. */
export const FIRST_OWN_COLOR = 16;
export const SERIAL = 26;
export const JOINT_COLORS = (1 << SERIAL) - (1 << FIRST_OWN_COLOR) + (1 << SHARED_COLOR_COUNT) - 1;
/** A body that a joint pulls with F at an arm r has, to the solver, an inertia about that point of at least this times F r h². */
export const GEOMETRIC_STIFFNESS = 16;
/** The error of a joint that does not matter, m or rad. */
export const JOINT_SLOP = 0.01;
/** A larger error that is this many times what its load explains is a misfit, and is projected out... */
export const MISFIT_RATIO = 64;
/** ...with a turn of at most this much in a substep, rad. */
export const MAX_MISFIT_TURN = 0.2;
/** A joint's shock loses this share in each substep, and this share in the next step's warm start. */
export const JOINT_SHOCK_YIELD = 0.3;
export const JOINT_SHOCK_CUT = 0.8;
/** A rigid row of an angle is this share as stiff as one of a length, and so better damped. */
export const ANGULAR_STIFFNESS = 0.7;
/** If a joint's angle is further than this from where the solver left it, an edit has turned one of its bodies, rad. */
export const EDITED_ANGLE = 0.01;
/** A motor joint closes this share of its error in a step, if it is strong enough. */
export const FOLLOW_SHARE = 0.3;
/** A motor that gives this share of its strength has stalled. */
export const STALL_SHARE = 0.999;
/** A spring is fully implicit once this times (hω)² reaches 1. That keeps 128 springs on one body stable. */
export const SPRING_EASING = 4;
/** The least a of a spring. Its inverse, squared, stays within f32. */
export const MIN_FIRMNESS = 1e-12;

/** A collider's flags. */
export const ON_DYNAMIC_BODY = 1;
/** Its body has had other colliders, which may form seams with it. */
export const HAS_SIBLINGS = 2;
export const DISABLED = 4;
/** A segment that is solid only on the side of its first edge's normal. */
export const ONE_SIDED = 8;
/** Two more rows follow its vertices. Their normals are the directions of the ghost edges at its ends, or zero. */
export const HAS_GHOSTS = 16;
/** One of several pieces of a solid shape. */
export const PIECE_OF_SOLID = 32;
export const ON_STATIC_BODY = 0x40;
export const SENSOR = 0x80;
export const REPORTS = 0x100;
export const ONE_WAY = 0x200;
/** On a dynamic body that is a bullet. */
export const BULLET = 0x400;
export const ON_KINEMATIC_BODY = 0x800;
/**
 * Beside its collider's flags, a leaf of the tree says how that differs from the one in the leaf before: in its body;
 * in its body's type or in being a sensor; in its group; or in its category, mask or positive group.
 */
export const NEW_BODY = 0x1000;
export const NEW_KIND = 0x2000;
export const NEW_GROUP = 0x4000;
export const NEW_MASKS = 0x8000;
/** On the device, while there are contact kernels: a collider's body has a category that one of them wants. */
export const IN_KERNEL_MASK = 0x10000;

/** A sleeping body's island is a label below this. The other bodies have one of the states that follow. */
export const LABEL_LIMIT = 0x7ffffffc;
/** To a program it is awake, but it is not simulated. */
export const RESTING = LABEL_LIMIT;
/** It has left the world or run away, and waits for the host. */
export const GONE = 0x7ffffffd;
/** Static, disabled or vacant. */
export const INERT = 0x7ffffffe;
/** And simulated. */
export const AWAKE = 0x7fffffff;

/** What an edit does to a body, in this order. The first five write absolute values. */
export const EDIT_PROPERTIES = 1;
export const EDIT_POSITION = 2;
export const EDIT_ROTATION = 4;
export const EDIT_VELOCITY = 8;
export const EDIT_SPIN = 16;
/** The slot has a new body, or none. */
export const EDIT_RESET = 32;
export const EDIT_WAKE = 64;
export const EDIT_SLEEP = 128;
export const EDIT_MOVE = 256;
export const EDIT_IMPULSE = 512;
export const EDIT_FORCE = 1024;
/** With EDIT_MOVE: the move is given in the world's frame. It is a shift, or with a turn the point to turn about. */
export const EDIT_IN_WORLD = 2048;
/** With EDIT_RESET: it is the same body, and starts afresh. For a joint: its impulses go, and its angle is the host's. */
export const EDIT_RESTART = 4096;
/** For a joint. Without this its motor keeps the speed that it has on the device, which the host may not know. */
export const EDIT_MOTOR = 8192;
/** The body gets the velocity that takes it to a target. */
export const EDIT_AIM = 16384;
/** With EDIT_POSITION: the last step has brought it there, so it is no jump. */
export const EDIT_ARRIVE = 32768;
/** With EDIT_AIM: the target is an angle alone, and the body keeps its linear velocity. */
export const EDIT_TURN_ONLY = 65536;

/** Edits of all bodies at once. */
export const EXPLODE = 0;
export const SHIFT_ORIGIN = 1;
export const CLEAR_FORCES = 2;
/** Only plugins get this kind. Its impulse is for each unit of width. */
export const EXPLODE_BY_WIDTH = 3;

/** How a field weakens with distance. */
export const FALLOFF_CONSTANT = 0;
export const FALLOFF_LINEAR = 1;
export const FALLOFF_INVERSE_SQUARE = 2;

/** Body types. A slot that holds no body is VACANT. */
export const VACANT = 0;
export const STATIC = 1;
export const KINEMATIC = 2;
export const DYNAMIC = 3;
