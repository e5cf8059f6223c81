// What a thread does with one coloured contact, in a kernel that defines PHASE.

#import "./solve-contacts.wgsl"
#import "./warm-contacts.wgsl"

fn solveContact(index: u32) {
  let hand = takeUp(index);
  var sides = sidesOf(hand, vec2f(1.0));
  var hasActed: bool;
  if PHASE == WARM_START_PHASE { hasActed = warm(hand, &sides); } else { hasActed = solve(hand, &sides, PHASE == BIASED_PHASE); }
  if hasActed && areSound(sides) {
    if PHASE == WARM_START_PHASE {
      storeSides(hand, sides);
    } else {
      if hand.a.inverseMass != 0.0 { setVelocity(hand.bodies.x, sides.velocityA, hand.a.inverseMass); }
      if hand.b.inverseMass != 0.0 { setVelocity(hand.bodies.y, sides.velocityB, hand.b.inverseMass); }
    }
  }
}
