#import "./view.wgsl"

// Each body's frame of the atlas, or one for all. Bodies past its end have none.
var<storage, read> frameOf: array<u32>;

fn frameNumberOf(body: u32) -> u32 {
  let at = body * view.frameStride;
  return select(view.frameCount, frameOf[at], at < arrayLength(&frameOf));
}

fn hasSprite(body: u32) -> bool {
  return frameNumberOf(body) < view.frameCount;
}

// Keys sort as their floats do, and all are above 0. So `atomicMax` can find the largest float.
fn keyOfFloat(value: f32) -> u32 {
  let bits = bitcast<u32>(value);
  return select(bits | 0x80000000u, ~bits, bits >= 0x80000000u);
}

fn floatsOfKeys(keys: vec4u) -> vec4f {
  return bitcast<vec4f>(select(~keys, keys & vec4u(0x7fffffffu), keys >= vec4u(0x80000000u)));
}
