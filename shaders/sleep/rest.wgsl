// A pair's `Rest`, as the device packs it.

#import "../broad-phase/pair-list.wgsl"
#import { Rest }

var<storage, read_write> pairTiles: array<PairTile>;

const REST_SCALES = vec4f(SHARE_STEPS, SHARE_STEPS, 1, 1) / 127;

fn restOf(index: u32) -> Rest {
  let stored = pairTiles[index / TILE].rests[index % TILE];
  let shares = unpack4x8snorm(stored.bytes) / REST_SCALES;
  return Rest(stored.load, shares.x, shares.y, round(shares.z));
}

fn storeRest(index: u32, rest: Rest) {
  pairTiles[index / TILE].rests[index % TILE] = StoredRest(rest.restLoad, pack4x8snorm(vec4f(rest.restSkew, rest.restDrag, rest.strain, 0.0) * REST_SCALES));
}
