// A pair's `Rest`, as the device packs it.

#import { Rest }

struct StoredRest {
  load: f32,
  // The skew, the drag and the strain, in a signed byte each.
  bytes: u32,
}

// For each pair that is RESTED. A world in which no body can rest has no room for them.
var<storage, read_write> rests: array<StoredRest>;

const REST_SCALES = vec4f(SHARE_STEPS, SHARE_STEPS, 1, 1) / 127;

fn restOf(index: u32) -> Rest {
  let stored = rests[index];
  let shares = unpack4x8snorm(stored.bytes) / REST_SCALES;
  return Rest(stored.load, shares.x, shares.y, round(shares.z));
}

fn storeRest(index: u32, rest: Rest) {
  rests[index] = StoredRest(rest.restLoad, pack4x8snorm(vec4f(rest.restSkew, rest.restDrag, rest.strain, 0.0) * REST_SCALES));
}
