// One thread per searched body: adds its marks and its count to its root's, atomically. A count need only be right until it is enough.

#import "./as-planted.wgsl"
#import "./forest.wgsl"

fn runOnBody(body: u32) {
  // The next kernel sets it again if a body goes on resting.
  if body == 0 && searchesAll() { setMark(MAY_REST, 0); }
  if !isSearched(body) { return; }
  let root = bodyOf(rootOf(keyOf(body)));
  let own = atomicLoad(&islandMarks[body]);
  addMarks(root, (own & GATHERED) | select(0u, GROUNDED, (own & (ON_GROUND | ON_RESTING)) != 0 && (own & BARRED) == 0));
  if atomicLoad(&islandMarks[root]) < LEAST_RESTING * ONE_CALM && isStill(body, TIME_TO_REST) {
    atomicAdd(&islandMarks[root], select(1u, LEAST_RESTING, (own & ON_RESTING) != 0) * ONE_CALM);
  }
}
