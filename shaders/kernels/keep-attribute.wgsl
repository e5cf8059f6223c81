// One thread per word of an attribute: keeps its own before "beforeStep" kernels run, in case the step is refused.
// If `argument` is 1 that has happened, and it puts the word back.
// Twin: kernels/undo-log.ts

#import "../common/each.wgsl"
#import "./bindings.wgsl"

var<storage, read_write> formerWords: array<u32>;

fn itemCount() -> u32 {
  return min(arrayLength(&attributeWords), arrayLength(&formerWords));
}

fn run(word: u32) {
  if argument == 0 { formerWords[word] = attributeWords[word]; } else { attributeWords[word] = formerWords[word]; }
}
