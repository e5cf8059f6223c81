// Rigid groups, in three passes; see the CPU twin. In a substep that is not taken, they change only next velocities,
// which nothing reads. With `argument` 0, one thread per particle adds to its
// group's sums, atomically and in fixed point. With 1, it reads them and writes its own next velocity.
// With 2, one thread per group clears its own sums.

#import "../math/trig.wgsl"
#import "../solver/fixed-point.wgsl"
#import "./fluid.wgsl"

// Of 1, the offsets r from the leader, the velocities v, r × v and r².
const SUM_COUNT = 7;

struct GroupSum {
  words: array<atomic<u32>, 14>,
}

var<storage, read_write> groupSums: array<GroupSum>;

fn sumOf(group: u32, i: u32) -> f32 {
  return fromFixed(vec2u(atomicLoad(&groupSums[group].words[2 * i]), atomicLoad(&groupSums[group].words[2 * i + 1])));
}

fn addParticle(group: u32, offset: vec2f, velocity: vec2f) {
  var values = array(1.0, offset.x, offset.y, velocity.x, velocity.y, cross2(offset, velocity), dot(offset, offset));
  for (var i = 0u; i < SUM_COUNT; i++) {
    let words = toFixed(values[i]);
    let before = atomicAdd(&groupSums[group].words[2 * i], words.x);
    atomicAdd(&groupSums[group].words[2 * i + 1], words.y + u32(before + words.x < before));
  }
}

fn stiffen(slot: u32, group: u32, offset: vec2f) {
  let count = sumOf(group, 0);
  let center = vec2f(sumOf(group, 1), sumOf(group, 2)) / count;
  let momentum = vec2f(sumOf(group, 3), sumOf(group, 4));
  let inertia = sumOf(group, 6) - count * dot(center, center);
  var turn = 0.0;
  if count > 1.0 && inertia > 0.0 { turn = fluid.substep * (sumOf(group, 5) - cross2(center, momentum)) / inertia; }
  // Each particle takes the chord of its arc, so the shape holds.
  let half = rotationOf(turn / 2.0);
  extras[slot].nextVelocity = momentum / count + 2.0 * half.y * perpendicular(rotate(half, offset - center)) / fluid.substep;
}

fn itemCount() -> u32 {
  return select(fluid.count, fluid.rigidGroupCount, argument == 2);
}

fn run(item: u32) {
  if argument == 2 {
    for (var i = 0u; i < 2 * SUM_COUNT; i++) { atomicStore(&groupSums[item].words[i], 0u); }
    return;
  }
  if (particles[item].flags & RIGID) == 0 { return; }
  let group = extras[item].group - 1;
  let offset = between(extras[item].leader, item);
  if argument == 0 { addParticle(group, offset, extras[item].nextVelocity); } else { stiffen(item, group, offset); }
}
