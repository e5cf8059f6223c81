/** Options for fast-check. `npm run test:long` tries many more cases, from another seed. */
export function runs(count) {
  const isLong = process.env.SCREE_LONG === "1";
  return { seed: isLong ? 2 : 1, numRuns: isLong ? 20 * count : count };
}
