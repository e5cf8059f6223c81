// One thread per particle: if it would cross a barrier, it takes that one's velocity for its next. It reads the next
// velocities of barriers alone, which this kernel never writes.
// Twin: particles/barriers.ts

#import "./crowds.wgsl"
#import "./each-substep.wgsl"

var<storage, read> buckets: array<i32>;

// Of the first crossing so far: its share of the substep, its ends, and the barrier's velocity there.
var<private> firstTime: f32;
var<private> firstEnds: vec2u;
var<private> firstVelocity: vec2f;

fn moveOf(slot: u32) -> vec2f {
  let shift = fluid.substep * extras[slot].nextVelocity;
  return shift * select(fluid.diameter / max(length(shift), fluid.diameter), 1.0, (particles[slot].flags & RIGID) != 0);
}

// A point's height above an edge, and its share of the way along.
fn placeOf(point: vec2f, edge: vec2f) -> vec2f {
  let square = max(dot(edge, edge), 1e-12 * fluid.diameter * fluid.diameter);
  return vec2f(cross2(edge, point) / sqrt(square), dot(edge, point) / square);
}

fn tryCrossing(slot: u32, a: u32, b: u32) {
  let point = between(a, slot);
  let edge = between(a, b);
  let pointMove = moveOf(slot) - moveOf(a);
  let edgeMove = moveOf(b) - moveOf(a);
  let start = placeOf(point, edge).x;
  let closing = sign(start) * (start - placeOf(point + pointMove, edge + edgeMove).x);
  let room = max(abs(start) - BARRIER_SKIN * fluid.diameter, 0.0);
  if closing <= room { return; }
  let time = room / closing;
  // Ties go to the lowest ends, since the order within a bucket is up to timing.
  let isLower = a < firstEnds.x || (a == firstEnds.x && b < firstEnds.y);
  let share = min(abs(start) / closing, 1.0);
  let along = placeOf(point + share * pointMove, edge + share * edgeMove).y;
  if time > firstTime || (time == firstTime && !isLower) || along < -BARRIER_SKIN || along > 1.0 + BARRIER_SKIN { return; }
  firstTime = time;
  firstEnds = vec2u(a, b);
  firstVelocity = mix(moveOf(a), moveOf(b), along) / fluid.substep;
}

fn meet(slot: u32, a: u32) {
  if (particles[a].flags & BARRIER) == 0 || extras[a].bondRow == 0 { return; }
  for (var i = 0u; i < MAX_BONDS; i++) {
    let other = bonds[extras[a].bondRow - 1][i].other;
    if other != 0 && (particles[other - 1].flags & BARRIER) != 0 { tryCrossing(slot, min(a, other - 1), max(a, other - 1)); }
  }
}

fn run(slot: u32) {
  const SIDE = 2 * BARRIER_CELLS + 1;
  if particles[slot].flags == 0 || (particles[slot].flags & (BARRIER | RIGID | WALL)) != 0 { return; }
  let cell = cellOf(slot);
  firstTime = 2.0;
  var visited = 0u;
  var link = 0;
  loop {
    while link == 0 && visited < SIDE * SIDE {
      let bucket = (cell + (visited / SIDE - BARRIER_CELLS) * ROW_PITCH + visited % SIDE - BARRIER_CELLS) & fluid.bucketMask;
      link = buckets[bucket];
      if link < 0 { link = buckets[listOf(bucket, 0)]; }
      visited++;
    }
    if link == 0 { break; }
    meet(slot, u32(link - 1));
    link = i32(particles[link - 1].next);
  }
  if firstTime < 2.0 { extras[slot].nextVelocity = firstVelocity; }
}
