// What the host writes at the start of the WebAssembly memory, for the hot loops to read.

/** Where each part starts, in bytes. The optimiser takes it that the first kilobyte is unused. */
export const enum Header {
  /** Where the compiler puts the equations' constants. */
  Constants = 1024,
  Numbers = 1536,
  Addresses = 2048,
  Counts = 2304,
  /** The loops' own. */
  NarrowPhaseScratch = 2560,
  SolverScratch = 12800,
  Parts = 18944,
  Spare = 25856,
  Sink = 26624,
  End = 27648,
}

/** Of the `StepPlan`, as f64. */
export const enum Planned {
  Tick,
  Unit,
  Substep,
  SubstepRate,
  MaxSpeed,
  MaxSpin,
  MaxPush,
  LookAhead,
  StepRate,
  WarmStartScale,
  StartWeight,
  EndWeight,
  /** Each softness is a bias rate, a mass scale and a compliance. */
  Softness,
  AnchoredSoftness = Softness + 3,
  JointSoftness = AnchoredSoftness + 3,
  Count = JointSoftness + 3,
}

/** The arrays that lie in that memory: the model's, and from `Due` on the engine's own. */
export const enum Shared {
  Bodies,
  Colliders,
  Vertices,
  Joints,
  Islands,
  ChangedAt,
  Simulated,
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
  NearStaticAt,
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
