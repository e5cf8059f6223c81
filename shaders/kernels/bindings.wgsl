// The records, as the engine's kernels bind them. To those that make them, `argument` is the stage.

#import "../common/step.wgsl"
#import "./records.wgsl"

var<storage, read_write> bodyRecords: scree_BodyRecords;
var<storage, read_write> contactRecords: scree_ContactRecords;
var<storage, read_write> kernelTallies: scree_Tallies;
var<storage, read_write> attributeWords: array<u32>;
