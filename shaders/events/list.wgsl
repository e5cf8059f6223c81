// One thread per listed contact: fills in its own report, in which the kernel before has left its pair.
// Twin: events/contacts.ts

#import "../common/each.wgsl"
#import "./describe.wgsl"

fn itemCount() -> u32 {
  return min(atomicLoad(&listed.count), plan.listedCapacity);
}

fn run(item: u32) {
  listed.items[item] = describe(listed.items[item].a);
}
