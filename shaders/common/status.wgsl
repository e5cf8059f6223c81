#import "./step.wgsl"

// The status as all but the checkpoint kernels see it.
var<uniform> status: Status;
