// Solves some colours and the overflow constraints in turn, in one workgroup; or one of them alone, in any number.
// `argument` is a phase plus PHASE_COUNT times the first colour. The last colour and the overflow constraints always
// come here, so how they are dispatched cannot change a bit. For a small world it does the whole solve.
//
// An overflow constraint writes no velocity: it adds its share to its bodies' sums atomically, in fixed point.
// Twin: solver/iteration.ts

#import "../common/in-turn.wgsl"
#import "./integrate/integrate.wgsl"
#import "./solve-contacts.wgsl"
#import "./warm-contacts.wgsl"

fn addShare(body: u32, before: Motion, velocity: vec3f, deltaPosition: vec3f, parts: f32) {
  if before.inverseMass != 0.0 {
    addOverflowSum(body, VELOCITY_SUM, (velocity - before.velocity) / parts);
    if any(deltaPosition != before.deltaPosition) { addOverflowSum(body, POSITION_SUM, (deltaPosition - before.deltaPosition) / parts); }
  }
}

fn solveContact(index: u32, isOverflow: bool, phase: u32) {
  let hand = takeUp(index);
  var parts = vec2f(1.0);
  if isOverflow { parts = vec2f(vec2u(overflowCountOf(hand.bodies.x), overflowCountOf(hand.bodies.y))); }
  var sides = sidesOf(hand, parts);
  var hasActed: bool;
  if phase == WARM_START_PHASE { hasActed = warm(hand, &sides); } else { hasActed = solve(hand, &sides, phase == BIASED_PHASE); }
  if hasActed && areSound(sides) {
    if isOverflow {
      addShare(hand.bodies.x, hand.a, sides.velocityA, sides.deltaA, parts.x);
      addShare(hand.bodies.y, hand.b, sides.velocityB, sides.deltaB, parts.y);
    } else {
      storeSides(hand, sides);
    }
  }
}

@compute @workgroup_size(WIDE_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let start = argument / PHASE_COUNT;
  let isWhole = start == WHOLE_SOLVE;
  let firstColor = select(select(start, OVERFLOW - 1, start == LAST_COLOR_ALONE), 0, isWhole);
  let lastColor = select(u32(OVERFLOW), OVERFLOW - 1, start == LAST_COLOR_ALONE);
  let stride = groups.x * WIDE_GROUP;
  for (var iteration = 0u; iteration < unlessHalted(select(1, plan.substeps + 1, isWhole)); iteration++) {
    let place = select(select(u32(BETWEEN_SUBSTEPS), AFTER_SUBSTEPS, iteration == plan.substeps), AFTER_WARM_START, iteration == 0);
    let phase = select(argument % PHASE_COUNT, place, isWhole);
    for (var color = 0u; color <= OVERFLOW; color++) {
      let range = status.colors[color];
      if range.count != 0 && color >= firstColor && color <= lastColor {
        if thread.x < range.count {
          for (var item = thread.x; item < range.count; item += stride) { solveContact(range.start + item, color == OVERFLOW, phase); }
        }
        storageBarrier();
      }
    }
    if isWhole {
      if thread.x < awake.count {
        for (var item = thread.x; item < awake.count; item += stride) { integrate(awake.bodies[item], place); }
      }
      storageBarrier();
    }
  }
}
