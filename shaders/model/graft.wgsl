// One thread per word: copies its own to the same place of another buffer. A restore goes this way and
// not by a plain copy, so that it waits, as all work does, while the world is halted.
// No twin: the host writes the CPU engine's tables itself.

#import "../common/each.wgsl"

var<storage, read> graft: array<u32>;
var<storage, read_write> grafted: array<u32>;

fn itemCount() -> u32 {
  return min(arrayLength(&graft), arrayLength(&grafted));
}

fn run(word: u32) {
  grafted[word] = graft[word];
}
