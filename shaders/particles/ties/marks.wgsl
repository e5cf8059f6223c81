// What the passes that tie particles share. They see a plan whose diameter is a bond's reach, and a particle's row of
// bonds is that of its slot. See `TieRequest` in the model for the marks.

#import "../each-particle.wgsl"

// The particles that one would be tied to in this round, nearest first.
struct Picks {
  count: u32,
  slots: array<u32, MAX_BONDS>,
}

var<storage, read> marks: array<u32>;
var<storage, read_write> picks: array<Picks>;

// Which side of a join a particle is on, or 0.
fn sideOf(slot: u32) -> u32 {
  return marks[slot] / MARK_SIDE;
}
