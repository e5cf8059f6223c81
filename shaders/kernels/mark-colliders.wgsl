// One thread per collider: notes in its own flags whether its body is in the mask of some contact kernel.
// No twin: the CPU engine reads the body's categories, which `continuous/go-on.wgsl` has no binding left for.

#import "../common/each-collider.wgsl"
#import "../common/step.wgsl"
#import "../model/fields.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read_write> colliders: array<Collider>;

fn run(slot: u32) {
  let isMasked = (properties[colliders[slot].body].categories & plan.contactMask) != 0;
  let flags = (colliders[slot].flags & ~u32(IN_KERNEL_MASK)) | select(0u, IN_KERNEL_MASK, isMasked);
  if flags != colliders[slot].flags { colliders[slot].flags = flags; }
}
