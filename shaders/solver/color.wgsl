// One thread per contact of one colour. `argument` is a phase plus PHASE_COUNT times the colour.
// Twin: solver/iteration.ts

#import "../common/each.wgsl"
#import "./colored.wgsl"

fn itemCount() -> u32 {
  return status.colors[argument / PHASE_COUNT].count;
}

fn run(item: u32) {
  solveContact(status.colors[argument / PHASE_COUNT].start + item, argument % PHASE_COUNT);
}
