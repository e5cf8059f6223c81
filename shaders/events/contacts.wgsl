// One thread per reported pair: decides whether it touches, and reports what the plan wants of it.
// Writes only its own flags, and appends atomically.

#import "../common/each-entry.wgsl"
#import "../common/shrink.wgsl"
#import "../narrow-phase/separation.wgsl"
#import "./append.wgsl"
#import "./describe.wgsl"

// The gap of a sensor's pair, with the share `rewind` of the step taken back.
fn gapOf(index: u32, rewind: f32) -> f32 {
  let frame = poses[pairs[index].bodyB];
  let a = pathOf(pairs[index].colliderA, frame, -1.0);
  let b = pathOf(pairs[index].colliderB, frame, -1.0);
  return separationOf(hullAt(a, rewind), hullAt(b, rewind)).gap;
}

fn runOnContact(item: u32, place: u32) {
  if (entryAt(place).flags & REPORTED) != 0 { reportPair(entryAt(place).pair); }
}

fn reportPair(index: u32) {
  let flags = pairs[index].flags;
  var report = describe(index);
  let wasTouching = (flags & WAS_TOUCHING) != 0;
  let slop = SLOP * unitOf(flags);
  var isTouching = false;
  var kinds = 0u;
  if (flags & SENSES) != 0 {
    isTouching = gapOf(index, 0.0) < slop;
    // A fast body that is put inside a sensor may be out again before the step ends.
    if !isTouching && !wasTouching && gapOf(index, 1.0) < 0.0 { kinds = CROSSED; }
  } else if report.features != NONE {
    let isDormant = (flags & DORMANT) != 0;
    let impulse = report.impulses.x + report.impulses.y;
    let isPushed = !isDormant && isPush(impulse, motions[pairs[index].bodyA], motions[pairs[index].bodyB], plan.unit * speedScaleOf(pairs[index].flags));
    // A contact that was switched off has the flag already, if the two met during the step.
    isTouching = any(report.separations < vec2f(slop)) || isPushed || (isDormant && wasTouching) || (flags & TOUCHING) != 0;
    if isTouching && !isDormant && (flags & SWITCHED_OFF) == 0 { kinds = SOLVED; }
    if isPushed && any(report.approaches > vec2f(hitThresholdOf(speedScaleOf(pairs[index].flags)))) { kinds |= HIT; }
  }
  let touch = select(0u, TOUCHING, isTouching);
  pairs[index].flags = flags | touch;
  if isTouching != wasTouching { kinds |= select(u32(ENDED), u32(BEGAN), isTouching); }
  report.flags |= touch;
  report.kinds = kinds & plan.reports;
  if report.kinds != 0 { append(report); }
}
