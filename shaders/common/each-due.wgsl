// Runs a kernel for each body that the step has listed.

#import "./due.wgsl"
#import "./each.wgsl"

fn itemCount() -> u32 {
  return dueBodies.count;
}

fn run(item: u32) {
  runOnBody(dueAt(item));
}
