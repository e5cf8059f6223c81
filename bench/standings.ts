import { PURE_JAVASCRIPT } from "./peers/peers.ts";
import type { Result } from "./report.ts";
import { geometricMean } from "./statistics.ts";

/** A scene is intact while each of these figures that it has is at most this. */
const INTACT = { sag: 1, lean: 1, packing: 1.1, escaped: 0, jointGap: 0.5 };

/** The CPU engine's time against its peers', as geometric means over the races that all have run. */
export function standings(results: readonly Result[]): Record<string, number> {
  const timed = results.flatMap((result) => ("stepMs" in result ? [result] : []));
  const ratiosTo = (rivalsOf: (others: typeof timed) => typeof timed): number[] =>
    timed.flatMap((own) => {
      const rivals = own.engine === "cpu" ? rivalsOf(timed.filter((other) => other.case === own.case)) : [];
      return rivals.length > 0 ? [own.stepMs / Math.min(...rivals.map(({ stepMs }) => stepMs))] : [];
    });
  const scripts = (others: typeof timed): typeof timed =>
    others.filter(({ engine }) => PURE_JAVASCRIPT.includes(engine));
  const intact = (others: typeof timed): typeof timed =>
    scripts(others).filter(({ figures }) =>
      Object.entries(INTACT).every(([name, most]) => Math.abs(figures[name] ?? 0) <= most),
    );
  const means = ["box2d3", "box2d3-6", "rapier", "rapier-6", "rapier-simd"].map((name): [string, number] => [
    `timeOver ${name}`,
    geometricMean(ratiosTo((others) => others.filter(({ engine }) => engine === name))),
  ]);
  return {
    leadOverFastestIntactScript: 1 / geometricMean(ratiosTo(intact)),
    leastLeadOverAnyScript: 1 / Math.max(...ratiosTo(scripts)),
    ...Object.fromEntries(means),
  };
}
