// What the host writes at the start of the WebAssembly memory, for the hot loops to read.

/** Where each part starts, in bytes. The optimiser takes it that the first kilobyte is unused. */
export const enum Header {
  Numbers = 1024,
  Addresses = 1536,
  Counts = 1792,
  /** The loops' own. */
  NarrowPhaseScratch = 2048,
  SolverScratch = 12288,
  End = 20480,
}

/** Of the `StepPlan`, as f64. */
export const enum Planned {
  Tick,
  Unit,
  Substep,
  MaxSpeed,
  MaxSpin,
  MaxPush,
  LookAhead,
  StepRate,
  WarmStartScale,
  StartWeight,
  EndWeight,
  /** Each softness is a bias rate and a mass scale. */
  Softness,
  AnchoredSoftness = Softness + 2,
  JointSoftness = AnchoredSoftness + 2,
  Count = JointSoftness + 2,
}

/** The arrays that lie in that memory: the model's, and from `Due` on the engine's own. */
export const enum Shared {
  Bodies,
  Colliders,
  Vertices,
  Joints,
  Islands,
  ChangedAt,
  Awake,
  JointCounts,
  Due,
  Boxes,
  FormerBoxes,
  MovedAt,
  Slack,
  Moved,
  Courses,
  FastAt,
  NodeBoxes,
  Child,
  Escape,
  SpaceCodes,
  Pairs,
  Contacts,
  Live,
  AnchoredAt,
  SeamEntries,
  /** What a loop has found, or leaves to its twin. */
  Found,
  OverflowCounts,
  OverflowSums,
  Cursors,
  Drives,
  Motions,
  FreeVelocities,
  Links,
  Constraints,
  ColdData,
  JointLinks,
  JointRows,
  Turns,
}

/** What the loop over the manifolds has counted. */
export const enum Counted {
  Live,
  DormantContacts,
  SeamEntries,
  Count,
}
