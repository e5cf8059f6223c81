// One thread per contact: marks the colour that it had on its bodies. One that has no colour, or must give it up,
// joins the waiting list, whose order does not matter. Writes only its own colour. Masks are set and list entries claimed atomically.
// Twin: coloring/coloring.ts

#import "../common/counters.wgsl"
#import "../narrow-phase/each-found.wgsl"
#import "../narrow-phase/write-contact.wgsl"
#import "./masks.wgsl"

var<storage, read> velocities: array<vec4f>;
var<storage, read_write> contacts: Contacts;
var<storage, read_write> colorMasks: array<atomic<u32>>;
var<storage, read_write> waiting: array<u32>;
var<storage, read_write> counters: Counters;

fn runOnContact(item: u32, place: u32) {
  let entry = entryAt(place);
  let color = colorAt(place);
  if color < GHOST && (entry.flags & (DORMANT | PINNED)) == 0 {
    let bodies = movableBodies(entry);
    // An older snapshot may have an anchored contact of the first colour.
    var taken = (1u << OVERFLOW) | u32(!isShared(entry.flags));
    if plan.jointCount != 0 { taken |= (atomicLoad(&colorMasks[bodies.x]) | atomicLoad(&colorMasks[bodies.y])) >> JOINT_MASK_SHIFT; }
    let strikes = !isShared(entry.flags) && dot(planeAt(place).xy, velocities[entry.bodyA].xy - velocities[entry.bodyB].xy) > REBID_SPEED * plan.unit;
    if (taken & (1u << color)) != 0 || strikes {
      recolor(place, OVERFLOW);
      // A resting body's dormant contacts hold colours that its mask does not show.
      if (entry.flags & RESTED) == 0 { waiting[atomicAdd(&counters.waiting, 1u)] = place; }
    } else {
      atomicOr(&colorMasks[bodies.x], maskBit(entry, color));
      atomicOr(&colorMasks[bodies.y], maskBit(entry, color));
    }
  }
}
