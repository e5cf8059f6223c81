// A pair's `Rest`, as the device packs it. The kernel declares `pairs`.

#import "../broad-phase/pair-list.wgsl"
#import { Rest }

const REST_SCALES = vec4f(SHARE_STEPS, SHARE_STEPS, 1, 1) / 127;

fn restOf(pair: Pair) -> Rest {
  let shares = unpack4x8snorm(pair.restBytes) / REST_SCALES;
  return Rest(pair.restLoad, shares.x, shares.y, round(shares.z));
}

fn storeRest(index: u32, rest: Rest) {
  pairs[index].restLoad = rest.restLoad;
  pairs[index].restBytes = pack4x8snorm(vec4f(rest.restSkew, rest.restDrag, rest.strain, 0.0) * REST_SCALES);
}
