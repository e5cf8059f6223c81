// Numbers that both particle engines must agree on. The shader linker fills them into WGSL too.
// The model is that of Google's LiquidFun: particles that overlap weigh on each other, and pressure follows that weight.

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

/** At rest, particles lie on a grid of this share of their diameter. Their mass fills that grid at the system's density. */
export const PARTICLE_STRIDE = 0.75;
/** The limits below are shares of the critical speed (a diameter per substep) that a neighbour adds in a substep. */
export const MAX_PRESSURE = 0.25;
export const MAX_KICK = 0.5;
/** All neighbours damp a particle at once, so their shares shrink as this times its weight passes 1. */
export const CROWDING = 0.75;
/** A particle's centre is kept this share of its diameter clear of any shape. */
export const SKIN = 0.1;
/** A particle looks at about this many others at most, so that any number in one place take bounded time. */
export const MAX_CROWD = 1024;
/** A particle feels this many shapes at once: the nearest. It is kept out of every static one. */
export const MAX_TOUCHES = 3;
/** A particle of a spring or elastic group is tied to this many others at most. */
export const MAX_BONDS = 8;
/** The share of its error that a bond of full strength takes back in a substep. More, and eight would overshoot. */
export const SPRING_SHARE = 1 / 8;
export const ELASTIC_SHARE = 1 / 12;
/** Bonds look this share of a substep ahead. More, and with the damping of contacts a jelly would boil. */
export const BOND_FORESIGHT = 0.15;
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

/** Rows of the grid lie this far apart in its hash table, where a row's cells stay side by side. */
export const ROW_PITCH = 0x9e3779b;

/** The kinds of a system's reports: a particle has come to a fixture, or has left the bounds. */
export const PARTICLE_TOUCHED = 1;
export const PARTICLE_LEFT = 2;
