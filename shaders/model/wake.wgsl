// For the edit kernels. Many threads may set one alarm: they do so atomically, all to the same tick.

#import "./activity.wgsl"
#import "./fields.wgsl"

var<storage, read_write> activities: array<Activity>;
var<storage, read_write> loads: array<Load>;
var<storage, read_write> alarms: array<atomic<u32>>;

// Gives a body its state, AWAKE or INERT, and sets the alarm of the island that it slept in.
fn wake(body: u32, state: u32, tick: u32) {
  let island = activities[body].island;
  // A slot that never held a body has no properties, and its island is no label.
  if island < GONE && island != islandOfOne(body) && properties[body].bodyType != VACANT {
    atomicStore(&alarms[island], tick);
  }
  activities[body].island = state;
  loads[body].stillTime = 0.0;
}
