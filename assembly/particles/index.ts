// The particles' hot loops. They are a module of their own, so that a program with no particles does not carry them.

export { accelerate, interact, measurePairs, weigh } from "./interact.ts";
export { moveFreely } from "./move.ts";
export { findPairs, sort } from "./neighbours.ts";
