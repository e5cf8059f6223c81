// One thread per body that is listed, or may have fallen asleep: reports its news. Only appends, atomically.

#import "../sleep/islands/as-planted.wgsl"
#import "./append.wgsl"
#import "./leaver.wgsl"

var<storage, read> properties: array<BodyProperties>;
var<storage, read> poses: array<Pose>;
var<storage, read> velocities: array<vec4f>;

fn runOnBody(body: u32) {
  var news = 0u;
  if markOf(NEWS_AT) == plan.tick { news = bodyStates[body].news & plan.reports; }
  if news == LEFT {
    append(leaverReport(properties[body].id, body, poses[body], velocities[body].xyz));
  } else if news == RAN_AWAY || (news != 0 && properties[body].reports != 0) {
    append(bareReport(news, properties[body].id, 0));
  }
}
