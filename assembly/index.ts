// The CPU engine's hot loops, in AssemblyScript. Each file has the path of its twin in `cpu-reference/`. The solver's
// arithmetic comes from `equations/`. The twins must agree to the bit, so every sum and product here keeps its twin's order.

export { fitBoxes } from "./broad-phase/bounds.ts";
export { findNeighbours, findStale } from "./broad-phase/find-pairs.ts";
export { finishHinges, prepareHinges, solveHinges, turnJoints } from "./joints/hinges.ts";
export { collideAll, findBesideSleepers } from "./narrow-phase/collide.ts";
export { integrate, loadBodies, storeBodies } from "./solver/integrate.ts";
export { solveOverflow } from "./solver/iteration.ts";
export { solveColor } from "./solver/solve-contacts.ts";
export { prepareConstraints, storeImpulses } from "./solver/prepare.ts";
