export type { Comparison, ComparisonOptions, Difference } from "./api.ts";
export { chromiumArgs } from "./chromium.ts";
export { compareBackends } from "./compare-backends.ts";
