// One thread per body: if it is not drowsy or a motor has marked it, marks its island restless.
// Marks are set atomically, all alike.

#import "../../common/each-body.wgsl"
#import "./forest.wgsl"

var<storage, read_write> restless: array<atomic<u32>>;

fn run(body: u32) {
  if !isDrowsy(body) || atomicLoad(&restless[body]) != 0 { atomicStore(&restless[bodyOf(rootOf(keyOf(body)))], 1u); }
}
