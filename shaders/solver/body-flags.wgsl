// A due body's word in `overflow` has these above its count: it is not simulated; it has a linear drive of its own; an angular one; it is not loose.
const IS_STILL = 0x80000000u;
const IS_DRIVEN = 0x40000000u;
const IS_TWISTED = 0x20000000u;
const IN_FIRST_COLOR = 0x10000000u;
