// Step time over body count, and what can be read from it.

export interface CurvePoint {
  readonly bodies: number;
  readonly stepMs: number;
}

export const FRAME_MS = 1000 / 60;

/** The count at which `excess` first rises through zero, on a logarithmic scale between the two counts around it. */
function firstRise(counts: readonly number[], excesses: readonly number[]): number | undefined {
  const after = excesses.findIndex((excess, i) => i > 0 && excess > 0 && excesses[i - 1] <= 0);
  if (after < 0) return undefined;
  const share = excesses[after - 1] / (excesses[after - 1] - excesses[after]);
  return Math.round(counts[after - 1] * (counts[after] / counts[after - 1]) ** share);
}

/** The most bodies that hold 60 Hz. `isLowerBound` if even the largest world that was tried did. */
export function largestAt60Hz(curve: readonly CurvePoint[]): { bodies: number; isLowerBound: boolean } {
  const counts = curve.map(({ bodies }) => bodies);
  const excesses = curve.map(({ stepMs }) => Math.log(stepMs / FRAME_MS));
  const isLowerBound = (excesses.at(-1) ?? 1) <= 0;
  return { bodies: isLowerBound ? counts.at(-1)! : (firstRise(counts, excesses) ?? 0), isLowerBound };
}

/** From how many bodies on the GPU is the faster. Nothing if it never is; the first count if it always is. */
export function crossover(gpu: readonly CurvePoint[], cpu: readonly CurvePoint[]): number | undefined {
  const shared = cpu.slice(0, gpu.length);
  const leads = shared.map(({ stepMs }, i) => Math.log(stepMs / gpu[i].stepMs));
  if (leads.length > 0 && leads.every((lead) => lead > 0)) return shared[0].bodies;
  return firstRise(
    shared.map(({ bodies }) => bodies),
    leads,
  );
}
