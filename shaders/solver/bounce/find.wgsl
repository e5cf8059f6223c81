// One thread per candidate, before an iteration: judges it. Writes its own entry and whether its constraint is muted, and joins
// its bodies' lists atomically. `argument` says which lists.

#import "./judge.wgsl"

fn itemCount() -> u32 {
  return candidates.count;
}

fn run(index: u32) {
  if index == 0 { candidates.moves++; }
  judge(index, plan.substep, argument);
}
