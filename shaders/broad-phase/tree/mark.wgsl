// One thread per listed word of 32 bodies, and of 32 colliders: marks the leaves of those that have changed IS_DUE, and the pyramid above them, atomically. The first thread
// also starts the listing that follows. `argument` is FIRST_LISTING, which uses up the changes, or one of the others.
// No twin: the CPU engine lists colliders by its bit sets.

#import "../../common/each.wgsl"
#import "../../model/body-states.wgsl"
#import "../edited.wgsl"
#import "./levels.wgsl"

// A `Node`, or a `Summary`.
struct Marked {
  @size(20) box: vec4f,
  flags: atomic<u32>,
  child: u32,
  escape: u32,
}

var<storage, read> bounds: array<Bounds>;
var<storage, read_write> nodes: array<Marked>;
var<storage, read_write> pyramid: array<Marked>;

// `leaf` counts leaves from 0. Whoever has marked an entry marks those above it.
fn markLeaf(leaf: u32) {
  var level = levelOf(0);
  var index = leaf;
  if leaf >= select(plan.formerLeafCount, plan.leafCount, argument == LATER_LISTING) || nodes[2 * leaf + 1].child >= plan.colliderCount { return; }
  atomicOr(&nodes[2 * leaf + 1].flags, IS_DUE);
  for (var height = 0u; height < plan.pyramidHeight; height++) {
    level = levelAbove(level);
    index /= PYRAMID_FAN;
    if (atomicOr(&pyramid[level.start + index].flags, IS_DUE) & IS_DUE) != 0 { break; }
  }
}

fn editedWordCount() -> u32 {
  return select(atomicLoad(&editedColliders.count), 0u, argument == LATER_LISTING);
}

fn itemCount() -> u32 {
  return max(max(dueWordCount(), editedWordCount()), 1);
}

fn run(item: u32) {
  for (var list = 0u; list < select(0u, LIST_COUNT, item == 0); list++) {
    let length = &nodes[blockRecord(list, NONE)];
    (*length).escape = select(0u, (*length).child, argument == LATER_LISTING);
    (*length).child = (*length).escape;
  }
  let kept = select(NONE, 0u, argument == FIRST_LISTING);
  if item < dueWordCount() {
    let word = dueWordAt(item);
    for (var bits = atomicAnd(&bodyStates[changedMarkOf(word)].mark, kept); bits != 0; bits &= bits - 1) {
      var link = bodyStates[32 * word + firstTrailingBit(bits)].firstCollider;
      for (; link != 0; link = bounds[link - 1].nextCollider) { markLeaf(bounds[link - 1].leaf); }
    }
  }
  if item < editedWordCount() {
    let word = editedColliders.words[item].listed;
    for (var bits = atomicAnd(&editedColliders.words[word].bits, kept); bits != 0; bits &= bits - 1) {
      // The next leaf says how it differs from this one.
      let leaf = bounds[32 * word + firstTrailingBit(bits)].leaf;
      markLeaf(leaf);
      markLeaf(leaf + 1);
    }
  }
}
