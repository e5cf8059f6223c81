// Solves some colours and the overflow constraints in turn, in one workgroup; or one of them alone, in any number. If it starts at the last
// colour, further workgroups take those of its contacts that share no body with an overflow constraint.
// `argument` is a phase plus PHASE_COUNT times the first colour. The last colour and the overflow constraints always
// come here, so how they are dispatched cannot change a bit. For a small world it does the whole solve.
//
// An overflow constraint writes only a body that it has to itself. To any other's sums it adds its share atomically, in fixed point.
// Twin: solver/iteration.ts

#import "../common/due.wgsl"
#import "../common/in-turn.wgsl"
#import "./integrate/integrate.wgsl"
#import "./iteration.wgsl"

fn partOf(whole: Motion, parts: f32) -> Motion {
  return Motion(whole.velocity, parts * whole.inverseMass, whole.deltaPosition, parts * whole.inverseInertia);
}

fn addShare(body: u32, before: Motion, after: Motion, parts: f32) {
  if parts == 1.0 {
    storeMotion(body, before, after);
  } else if before.inverseMass != 0.0 {
    addOverflowSum(body, VELOCITY_SUM, (after.velocity - before.velocity) / parts);
    if any(after.deltaPosition != before.deltaPosition) { addOverflowSum(body, POSITION_SUM, (after.deltaPosition - before.deltaPosition) / parts); }
  }
}

fn solveContact(index: u32, isOverflow: bool, phase: u32) {
  let stored = storedAt(index);
  let bodies = bodiesOf(stored);
  let formerA = motionOf(bodies.x);
  let formerB = motionOf(bodies.y);
  var parts = vec2f(1.0);
  if isOverflow { parts = vec2f(vec2u(overflowCountOf(bodies.x), overflowCountOf(bodies.y))); }
  var a = partOf(formerA, parts.x);
  var b = partOf(formerB, parts.y);
  if iterate(index, stored, &a, &b, phase) {
    addShare(bodies.x, formerA, a, parts.x);
    addShare(bodies.y, formerB, b, parts.y);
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
        // The thread's first item, the end of its items, and their spacing.
        var own = vec3u(thread.x, range.count, stride);
        if start == OVERFLOW - 1 && groups.x > 1 {
          let linked = select(atomicLoad(&overflow[tailCountIndex(true)]), range.count, color == OVERFLOW);
          own = select(vec3u(linked + thread.x - WIDE_GROUP, range.count, stride - WIDE_GROUP), vec3u(thread.x, linked, WIDE_GROUP), thread.x < WIDE_GROUP);
        }
        if own.x < own.y {
          for (var item = own.x; item < own.y; item += own.z) { solveContact(range.start + item, color == OVERFLOW, phase); }
        }
        storageBarrier();
      }
    }
    if isWhole {
      if thread.x < dueBodies.count {
        for (var item = thread.x; item < dueBodies.count; item += stride) { integrate(dueAt(item), place); }
      }
      storageBarrier();
    }
  }
}
