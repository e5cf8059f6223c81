#import "../../model/fields.wgsl"
#import "../fixed-point.wgsl"

var<storage, read> properties: array<BodyProperties>;
// For each body, the normal impulses of this step times its `weightOf`, in fixed point.
var<storage, read_write> loadSums: array<array<atomic<u32>, 2>>;

// A dynamic body's sum is a speed, which suits fixed point whatever its mass.
fn weightOf(body: u32) -> f32 {
  return select(1.0, properties[body].inverseMass, properties[body].inverseMass > 0.0);
}
