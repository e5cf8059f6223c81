// The CPU twin's `FluidPlan`, and the sizes of things.
struct FluidPlan {
  gravityX: f32,
  gravityY: f32,
  diameter: f32,
  mass: f32,
  dt: f32,
  span: f32,
  maxPace: f32,
  leastPace: f32,
  allowance: f32,
  substep: f32,
  firmness: f32,
  relaxation: f32,
  creepRate: f32,
  stiffness: f32,
  damping: f32,
  pressureStrength: f32,
  viscousStrength: f32,
  springStrength: f32,
  elasticStrength: f32,
  powderStrength: f32,
  tensileStrength: f32,
  repulsiveStrength: f32,
  ejectionStrength: f32,
  colorMixingStrength: f32,
  substeps: u32,
  category: u32,
  mask: u32,
  group: i32,
  rigidGroupCount: u32,
  id: u32,
  reports: u32,
  hasBarriers: u32,
  hasLateTies: u32,
  count: u32,
  // One less than the number of buckets, which is a power of two.
  bucketMask: u32,
  // The grid repeats in blocks whose size is a power of two, m, so that a point's place in its block is exact.
  block: f32,
  cellsPerBlock: i32,
}

// The pace, and the particles with more than the high pressure and the low.
struct Pacing {
  pace: f32,
  high: atomic<u32>,
  raised: atomic<u32>,
}

var<storage, read_write> pacing: Pacing;
