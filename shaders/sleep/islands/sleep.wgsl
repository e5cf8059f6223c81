// One thread per awake body: puts it to sleep unless its island is restless. Writes only its own
// entries, and shortens paths atomically.

#import "../../common/each-body.wgsl"
#import "../../model/activity.wgsl"
#import "../../model/body-states.wgsl"
#import "./forest.wgsl"

var<storage, read> restless: array<u32>;
var<storage, read_write> velocities: array<vec4f>;

fn run(body: u32) {
  if !isDrowsy(body) { return; }
  let root = bodyOf(rootOf(keyOf(body)));
  if restless[root] != 0 { return; }
  activities[body] = Activity(vec3f(), islandOfRoot(root));
  velocities[body] = vec4f();
  bodyStates[body].wasAsleep = 1;
  bodyStates[body].news = select(u32(SLEPT), 0u, bodyStates[body].news == WOKE);
}
