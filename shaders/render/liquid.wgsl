// One triangle over the canvas: where the splats add up to enough, it draws their mean colour, lighter at the rim.

// The sum of the splats at the surface.
const SURFACE = 0.45;
const OPACITY = 0.88;

var splats: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(corner & 1, corner >> 1)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn shade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let sum = textureLoad(splats, vec2i(pixel.xy), 0);
  let coverage = saturate((sum.a - SURFACE) / max(fwidth(sum.a), 1e-3) + 0.5);
  let rim = saturate(1.0 - (sum.a - SURFACE) / SURFACE);
  return vec4f(mix(sum.rgb / max(sum.a, 1e-3), vec3f(1.0), 0.35 * rim), 1.0) * OPACITY * coverage;
}
