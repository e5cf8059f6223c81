// The colliders that have been edited since a step last listed blocks.

struct EditedWord {
  // One for each of 32 colliders.
  bits: atomic<u32>,
  // An entry of the list of the words that have a bit set.
  listed: u32,
}

struct EditedColliders {
  count: atomic<u32>,
  words: array<EditedWord>,
}

var<storage, read_write> editedColliders: EditedColliders;
