// Numbers that both particle engines must agree on. The shader linker fills them into WGSL too.
// The behaviours are those of Google's LiquidFun. Pressure follows a density, as in smoothed-particle hydrodynamics.

/** A particle's flags. A vacant slot has none. */
export const ALIVE = 1;
export const WALL = 2;
export const SPRING = 4;
export const ELASTIC = 8;
export const VISCOUS = 0x10;
export const POWDER = 0x20;
export const TENSILE = 0x40;
export const COLOR_MIXING = 0x80;
/** The particle is in a rigid group, or a solid one. */
export const RIGID = 0x100;
export const SOLID = 0x200;
export const BARRIER = 0x400;
export const STATIC_PRESSURE = 0x800;
export const REPULSIVE = 0x1000;
export const REACTIVE = 0x2000;

/** At rest, particles lie on a grid of this share of their diameter. Their mass fills that grid at the system's density. */
export const PARTICLE_STRIDE = 0.75;
/** Σ w² over a particle's neighbours on that grid, where w is 1 - distance / diameter. */
export const REST_DENSITY = 0.25;
/**
 * Water gives up this share of its pressure under a strain that lasts, and this much more of it in each nominal
 * substep. As a standard linear solid it so damps a pressure wave of any length, and no flow.
 */
export const RELAXED_SHARE = 0.3;
export const RELAXATION = 0.03;
/** The pace rises while many particles have more than the high pressure, and falls while few have the low. */
export const HIGH_PRESSURE = 0.19;
export const LOW_PRESSURE = 0.13;
/** By these shares in a nominal substep, at a pace of 1. */
export const PACE_RISE = 0.009;
export const PACE_FALL = 0.001;
/** These count their pressure so many times over: for static pressure, or to leave room for the stiffness of bonds. */
export const FIRM = STATIC_PRESSURE | SPRING | ELASTIC;
export const FIRM_GAIN = 3;
export const MAX_PARTICLE_SUBSTEPS = 32;
/** A step that is longer than some substeps by less than this share of one takes no further one. */
export const SUBSTEP_SLACK = 0.1;
/** The limits below are shares of the critical speed (a diameter per substep) that a neighbour adds in a substep. */
export const MAX_PRESSURE = 0.21;
export const MAX_KICK = 0.5;
/** All neighbours damp a particle at once, so their shares shrink as this times its weight passes 1. */
export const CROWDING = 0.75;
/** They shrink under pressure too, since stiffness and damping together must not overshoot. */
export const PRESSURE_CROWDING = 12;
/**
 * A shape drags water that flows along it by the square of its speed, as a river's bed does, so a thin sheet does not
 * race ahead of a wave. A lone drop is not dragged, and nor are the particles that slide.
 */
export const GRIP = 8;
export const SLIDES = SPRING | ELASTIC | RIGID | POWDER;
/** A particle's centre is kept this share of its diameter clear of any shape. */
export const SKIN = 0.1;
/**
 * A dynamic body has taken its whole step before particles slow it, so it comes too far. Squeezing them by that much
 * would throw a light one back faster than it came. So it counts toward their density with no more weight than at rest,
 * and presses with no more than any depth needs. They may sink in by this share of its inner radius, and are eased out
 * by this share of a diameter in a substep.
 */
export const MAX_DENSITY_WEIGHT = 0.3;
export const MAX_PRESSING_WEIGHT = 0.6;
export const SINKING_SHARE = 0.5;
export const EASING = 0.02;
/** On the CPU a particle looks at about this many others at most, so that any number in one place take bounded time. */
export const MAX_CROWD = 1024;
/** That is so many in a run of buckets. */
export const MAX_RUN = MAX_CROWD / 8;
/**
 * The GPU counts one slot in so many, and divides a bucket with more than so many samples into lists of half that at most.
 * So a bucket is crowded from about 256 particles on, where water has 2 to 6.
 */
export const CROWD_SAMPLING = 8;
export const MAX_CROWD_SAMPLES = 32;
/** For so many buckets, the GPU's table has one head of such a list, and one count of barriers. */
export const BUCKETS_PER_SPARE = 32;
/** As a step begins, a particle finds how far it can go before a shape is in reach, up to this many diameters. */
export const CLEARANCE = 1;
/** A particle feels this many shapes at once: the nearest. It is kept out of every static one. */
export const MAX_TOUCHES = 3;
/** A particle of a spring or elastic group is tied to this many others at most. */
export const MAX_BONDS = 8;
/** The flags that call for bonds. */
export const BONDING = SPRING | ELASTIC | BARRIER;
/** Bonds reach this many diameters: past a grid's diagonal, and short of its next row. */
export const BOND_REACH = 1.2;
/** A particle with fewer neighbours than this within that reach is on the surface. */
export const INNER_NEIGHBOURS = 6;
/** A step ties particles in so many rounds. More than one is needed only where more are in reach than there is room for. */
export const TIE_ROUNDS = 6;
/** It ranks distances in so many steps of the reach, and then by slot, so that rounding does not choose among equal ones. */
export const TIE_RANKS = 128;
/** A particle's mark is this if it is reactive, plus a multiple of the next for the side of a join that it is on. */
export const MARK_REACTIVE = 1;
export const MARK_SIDE = 2;
/** The share of its error that a bond of full strength takes back in a substep. More, and eight would overshoot. */
export const SPRING_SHARE = 1 / 8;
export const ELASTIC_SHARE = 1 / 12;
/** Bonds look this share of a substep ahead. More, and with the damping of contacts a jelly would boil. */
export const BOND_FORESIGHT = 0.15;
/**
 * Foresight damps only fast waves. For the slow ones, a jelly is a standard linear solid too: its bonds give way by this share
 * of a strain that lasts, and by this much more of that in each nominal substep. They start stiffer by as much.
 */
export const CREEP_SHARE = 0.3;
export const CREEP_RATE = 0.05;
/** Where depth times its slope is below this many diameters squared, a solid group pushes less, as it has no clear way out. */
export const FLAT_DEPTH = 0.01;
/** To a shape, a particle of a rigid group of n weighs this times √n particles, since about √n touch it. */
export const RIGID_MASS_SCALE = 0.5;

/** What an edit of a particle writes. The fields that only the host writes go with every edit. */
export const PUT_POSITION = 1;
export const PUT_VELOCITY = 2;
export const PUT_COLOR = 4;
/** The slot has a new particle, or none. */
export const PUT_NEW = 8;
export const PUT_DEPTH = 0x10;
export const PUT_BOND_ROW = 0x20;

/** A barrier stops what would come within this share of a diameter of it, or pass this share of its length beyond an end. */
export const BARRIER_SKIN = 0.05;
/** A particle looks for barriers this many cells to each side. */
export const BARRIER_CELLS = 2;

/** Rows of the grid lie this far apart in its hash table, where a row's cells stay side by side. */
export const ROW_PITCH = 0x9e3779b;

/** The kinds of a system's reports: a particle has come to a fixture, or has left the bounds. */
export const PARTICLE_TOUCHED = 1;
export const PARTICLE_LEFT = 2;
/** Among those that are wanted: sensors count as fixtures. */
export const PARTICLE_SENSED = 4;
