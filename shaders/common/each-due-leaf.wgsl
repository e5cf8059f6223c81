// Runs a kernel for each leaf that is due, or has changed.

#import "./each-leaf.wgsl"

const LEAVES = FIT_LIST;
