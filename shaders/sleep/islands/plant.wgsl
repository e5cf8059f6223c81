// One thread per searched body: makes it a tree of its own. Writes only its own entries, and notes whether all bodies are searched.

#import "./forest.wgsl"
#import "./searched.wgsl"

fn searchesAll() -> bool {
  return markOf(MAY_REST) != 0 && (plan.checksWhole != 0 || markOf(RESTLESS_AT) != plan.tick);
}

fn runOnBody(body: u32) {
  if body == 0 && searchesAll() { setMark(WHOLE_AT, plan.tick); }
  atomicStore(&parents[body], keyOf(body));
  atomicStore(&islandMarks[body], select(u32(RESTLESS), 0u, isStill(body, TIME_TO_SLEEP)) | select(u32(STIRRING), 0u, isStill(body, TIME_TO_REST)));
}
