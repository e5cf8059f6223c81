#import "../math/trig.wgsl"
#import "../model/fields.wgsl"
#import "./records.wgsl"

// A body's pose with what kernels have written in its record. A coordinate that was not written keeps the digits that an f32 lacks.
fn writtenPose(pose: Pose, record: scree_BodyRecord) -> Pose {
  let isKept = record.position == transformOf(pose).xy;
  let cell = round(record.position);
  let rotation = select(pose.rotation, rotationOf(record.angle), (record.flags & EDIT_ROTATION) != 0);
  return Pose(select(vec2i(cell), pose.cell, isKept), select(record.position - cell, pose.offset, isKept), rotation, pose.center);
}
