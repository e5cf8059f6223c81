// One thread per particle of a solid group that has been joined. With `argument` 0 it finds whether it is on the surface.
// With 1 and 2 in turn, it takes its depth from the layer outside it, once that has depths. It reads one of the two
// `depths` of others, and writes the other of its own.
// Twin: particles/lattice.ts

#import "../neighbours.wgsl"
#import "./marks.wgsl"

const UNREACHED = 1e30;

var<storage, read_write> depths: array<array<f32, 2>>;

var<private> ownGroup: u32;
var<private> met: u32;
var<private> least: f32;

fn isMeasured(slot: u32) -> bool {
  return sideOf(slot) != 0 && (particles[slot].flags & SOLID) != 0;
}

fn meet(other: u32, weight: f32, normal: vec2f) {
  if !isMeasured(other) || extras[other].group != ownGroup { return; }
  met++;
  if argument > 0 { least = min(least, depths[other][argument - 1] + (1.0 - weight) * fluid.diameter); }
}

fn run(slot: u32) {
  if !isMeasured(slot) { return; }
  ownGroup = extras[slot].group;
  met = 0;
  least = UNREACHED;
  if argument > 0 { least = depths[slot][argument - 1]; }
  if least >= UNREACHED { meetNeighbours(slot, false); }
  if argument == 0 && met < INNER_NEIGHBOURS { least = 0.0; }
  depths[slot][argument & 1] = least;
  extras[slot].depth = select(0.0, least, least < UNREACHED);
}
