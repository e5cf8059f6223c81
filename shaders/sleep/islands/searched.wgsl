// Runs a kernel for each body that the search for islands goes through: the listed ones, or all. The kernel defines `searchesAll`.

#import "../../common/each.wgsl"
#import "../../common/due.wgsl"

fn itemCount() -> u32 {
  return select(dueBodies.count, plan.bodyCount, searchesAll());
}

fn run(item: u32) {
  var body = item;
  if !searchesAll() { body = dueAt(item); }
  runOnBody(body);
}
