// One thread per word: copies its own to the same place of another buffer. A restore goes this way and
// not by a plain copy, so that it waits, as all work does, while the world is halted.
// No twin: the host writes the CPU engine's tables itself.

#import "../common/each.wgsl"

var<storage, read> copyBuffer: array<u32>;
var<storage, read_write> copied: array<u32>;

fn itemCount() -> u32 {
  return min(arrayLength(&copyBuffer), arrayLength(&copied));
}

fn run(word: u32) {
  copied[word] = copyBuffer[word];
}
