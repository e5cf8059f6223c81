// One thread per pair that is listed or was dropped: wakes a sleeper that an awake body touches or is about to, that an edit has put
// inside something, or that touched something now edited or destroyed. Thaws the bodies of a contact that was dropped. Writes only wake flags.

#import "../../broad-phase/listed-pairs.wgsl"
#import "../../common/shrink.wgsl"
#import "../../narrow-phase/look-ahead.wgsl"
#import "./disturbed.wgsl"

var<storage, read> pairs: array<Pair>;
var<storage, read> listedPairs: ListedPairs;
var<storage, read> pairTiles: array<PairTile>;
var<storage, read> poses: array<Pose>;

// The least separation of the contact that the thread has found, m.
var<private> gap: f32;

fn keepContact(contact: Contact, slots: vec2u, flags: u32) {
  gap = min(contact.separations.x, contact.separations.y);
}

fn wake(index: u32, bodies: vec2u, islands: vec2u, isLost: bool) {
  let a = pairs[index].colliderA;
  let b = pairs[index].colliderB;
  let flags = pairs[index].flags;
  let isStruck = isAwake(islands.x) || isAwake(islands.y);
  let isEdited = plan.hasEdits != 0 && (isDisturbed(a, bodies.x) || isDisturbed(b, bodies.y));
  var wakes = isEdited && pairs[index].color != APART;
  if !wakes && !isLost && (isStruck || isEdited) && (flags & (SENSES | JOINT_FILTERED)) == 0 {
    wakes = findContact(vec2u(a, b), isStruck) && (isStruck || gap < -SLOP * unitOf(flags));
  }
  if wakes { setWakeFlags(islands); }
}

fn itemCount() -> u32 {
  return listedPairs.counts.x + listedPairs.counts.y + status.lostCount;
}

fn run(item: u32) {
  let listedCount = listedPairs.counts.x + listedPairs.counts.y;
  let isLost = item >= listedCount;
  var index: u32;
  let lost = item - listedCount;
  if isLost { index = pairTiles[lost / TILE].spares[lost % TILE].lost; } else { index = listedPairs.items[listedPlaceOf(item, listedPairs.counts.x)]; }
  let bodies = vec2u(pairs[index].bodyA, pairs[index].bodyB);
  let islands = vec2u(activities[bodies.x].island, activities[bodies.y].island);
  if isLost && pairs[index].color < GHOST {
    thawInStep(bodies.x);
    thawInStep(bodies.y);
  }
  if any(islands < vec2u(LABEL_LIMIT)) { wake(index, bodies, islands, isLost); }
}
