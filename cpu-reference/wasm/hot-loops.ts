/**
 * The loops of `assembly/`. Each does what its twin in TypeScript does, to the bit, on the arrays that are `Shared`.
 * One that returns an index has stopped there, at a case that it leaves to its twin.
 */
export interface HotLoops {
  /** Returns how many boxes moved. */
  fitBoxes(dueCount: number, isShifted: boolean): number;
  /** Lists the colliders that a moved box has come to meet, and returns their number; or -1 in a crowd. */
  findNeighbours(root: number, mover: number, bucket: number): number;
  /** These two list pairs by their indices, and return their number. */
  findStale(first: number, end: number): number;
  findBesideSleepers(first: number, end: number, hasEdits: boolean): number;
  /** Lists the pairs that it leaves to its twin, and returns their number. */
  collideAll(first: number, end: number, keepsBases: boolean): number;
  loadBodies(simulatedCount: number): void;
  prepareConstraints(liveCount: number, constraintCount: number): void;
  solveColor(phase: number, first: number, end: number, limit: number): number;
  solveOverflow(phase: number, first: number, end: number): void;
  integrate(simulatedCount: number, isFirst: boolean, isLast: boolean): void;
  storeImpulses(constraintCount: number): void;
  storeBodies(simulatedCount: number): number;
  /** These two pass over the joints that are no hinges. */
  prepareHinges(jointCount: number): void;
  finishHinges(jointCount: number): void;
  turnJoints(simulatedCount: number): void;
  solveHinges(phase: number, first: number, end: number, isSerial: boolean): number;
}
