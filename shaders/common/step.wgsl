// What every kernel may know: the plan of this step, and how far the step has got.

// Marks an absent index.
const NONE = 0xffffffffu;

// See `Softness` in the CPU engine's step plan.
struct Softness {
  biasRate: f32,
  massScale: f32,
  compliance: f32,
}

// The CPU engine's `StepPlan`, and the sizes of things when the step was submitted.
struct Plan {
  @size(16) softness: Softness,
  @size(16) anchoredSoftness: Softness,
  @size(16) jointSoftness: Softness,
  // The world's bounds: (minX, minY, maxX, maxY).
  bounds: vec4f,
  gravity: vec2f,
  deepSizes: vec2f,
  unit: f32,
  substep: f32,
  substepRate: f32,
  stepRate: f32,
  warmStartScale: f32,
  startWeight: f32,
  endWeight: f32,
  restitutionThreshold: f32,
  shrinkingRestitutionThreshold: f32,
  hitThreshold: f32,
  shrinkingHitThreshold: f32,
  maxSpeed: f32,
  maxSpin: f32,
  maxPush: f32,
  lookAhead: f32,
  cellsPerUnit: f32,
  typicalSizeCode: u32,
  colorRounds: u32,
  substeps: u32,
  tick: u32,
  stepNumber: u32,
  // These sixteen are 0 or 1.
  allowSleep: u32,
  // Whether the contacts of the first colour integrate their own bodies.
  integratesInColor: u32,
  // Whether the solver adds up the impulses of all contacts, for loads or for contact kernels.
  talliesAll: u32,
  relieves: u32,
  listsAll: u32,
  thawsAll: u32,
  checksWhole: u32,
  bounces: u32,
  hasSpaces: u32,
  switchesOff: u32,
  talliesImpulses: u32,
  hasEdits: u32,
  isShifted: u32,
  wakesAll: u32,
  autoClearForces: u32,
  restartsTouches: u32,
  reports: u32,
  contactMask: u32,
  // How many reports the host has read, modulo 2³².
  reportsRead: u32,
  fieldCount: u32,
  bodyCount: u32,
  colliderCount: u32,
  jointCount: u32,
  // Differs from that of every recent plan, and from every node's number.
  stamp: u32,
  // See `TreePlan` on the host.
  leafCount: u32,
  formerLeafCount: u32,
  quietCount: u32,
  sortCount: u32,
  firstNewSlot: u32,
  newSlotCount: u32,
  pyramidHeight: u32,
  leafCapacity: u32,
  pairCapacity: u32,
  contactCapacity: u32,
  reportCapacity: u32,
  listedCapacity: u32,
}

struct ColorRange {
  start: u32,
  @size(12) count: u32,
}

// Written only by the one-thread checkpoint kernels, and polled by the host.
struct Status {
  // Where each colour's constraints lie. The last range is the overflow constraints'.
  colors: array<ColorRange, OVERFLOW + 1>,
  // The tick of the step that ran out of room, or 0. While it is set, every kernel does nothing.
  haltedAt: u32,
  // 1 if that step has run, and only its reports are missing.
  lacksReports: u32,
  // The tick of the last step that had nothing to do.
  idleAt: u32,
  // The tick of the last step to get past its checkpoints.
  ranAt: u32,
  // The slots of pairs that are in use or free, or in a halt that are wanted; and the pairs that this step has dropped.
  pairCount: u32,
  lostCount: u32,
  // Where the slots of those go in the stack of free ones.
  freedFrom: u32,
  // The entries of the list of contacts, those of them at its start, and where the others end.
  manifoldCount: u32,
  plainCount: u32,
  contactEnd: u32,
  constraintCount: u32,
  // Dormant contacts too.
  contactCount: u32,
  // Reports ever written, modulo 2³²; and the same with those of a step that lacks its own.
  reportCount: u32,
  reportsWanted: u32,
  // The contacts listed in the last step.
  listedCount: u32,
  // The host plans by these: the listed leaves, pairs and bodies; contacts that bid for colours; boxes ever moved, modulo 2³²; and
  // those of them that were in the tree's quiet part.
  listedLeafCount: u32,
  listedPairCount: u32,
  dueCount: u32,
  waitingCount: u32,
  moveCount: u32,
  strayCount: u32,
}

var<uniform> plan: Plan;
// A small number that differs between dispatches of one kernel: a colour, a round, a level.
var<uniform> argument: u32;
