// One thread per reported pair: lists it if it has a contact or touches. Claims its place atomically.
// Twin: events/contacts.ts

#import "../common/each-pair.wgsl"
#import "./describe.wgsl"

fn run(index: u32) {
  let flags = pairs[index].flags;
  let isListed = (flags & TOUCHING) != 0 || ((flags & DORMANT) == 0 && hasManifold(pairs[index]));
  if (flags & REPORTED) == 0 || !isListed { return; }
  let place = atomicAdd(&listed.count, 1u);
  if place < plan.listedCapacity { listed.items[place] = describe(index); }
}
