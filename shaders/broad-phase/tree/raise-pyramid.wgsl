// One thread per entry of the level above level `argument`. Reads one level and writes its own entry of the next.

#import "../../common/each.wgsl"
#import "./raise.wgsl"

fn itemCount() -> u32 {
  return raisedCount(argument);
}

fn run(item: u32) {
  raise(argument, item);
}
