// What the curves come to, as a table and some sentences.

import { crossover, largestAt60Hz } from "../../bench/curves.ts";
import { element } from "../dom.ts";
import type { Reading } from "./climb.ts";
import { counted, ENGINES, FIGURES, rounded } from "./names.ts";

export interface Results {
  readonly scene: string;
  /** By engine. */
  readonly curves: Map<string, Reading[]>;
  readonly builds: Map<string, string>;
  readonly failures: Map<string, string>;
}

const figuresIn = ({ curves }: Results): string[] =>
  Object.keys(FIGURES).filter((name) => [...curves.values()].some(([{ quality }]) => name in quality));

function describe60Hz(curve: readonly Reading[]): string {
  const { bodies, isLowerBound } = largestAt60Hz(curve);
  return bodies === 0 ? "none of these sizes" : `${isLowerBound ? "at least" : "about"} ${counted(bodies)}`;
}

/** Speed and quality are compared at the largest size that every engine reached. */
export function rowsOf(results: Results): HTMLTableRowElement[] {
  const { curves, builds } = results;
  if (curves.size === 0) return [];
  const common = Math.min(...[...curves.values()].map(({ length }) => length)) - 1;
  const figures = figuresIn(results);
  const row = (tag: "th" | "td", cells: string[]) => element("tr", {}, ...cells.map((text) => element(tag, {}, text)));
  const { bodies } = [...curves.values()][0][common];
  return [
    row("th", [
      "Engine",
      "Bodies at 60 Hz",
      `At ${counted(bodies)} bodies: a step, ms`,
      ...figures.map((name) => FIGURES[name].title),
    ]),
    ...[...curves].map(([name, curve]) =>
      row("td", [
        [ENGINES[name].title, builds.get(name)].filter(Boolean).join(", "),
        describe60Hz(curve),
        ...[curve[common].stepMs, ...figures.map((figure) => curve[common].quality[figure])].map(rounded),
      ]),
    ),
  ];
}

export function findingsOf(results: Results): string[] {
  const { curves, builds, failures } = results;
  const findings = [...failures].map(([name, message]) => `${ENGINES[name].title} failed: ${message}`);
  if (builds.get("box2d3") === "without SIMD")
    findings.push(
      "Box2D 3 is slower here than it can be. It uses SIMD only on a page that its host serves cross-origin isolated.",
    );
  const [onGpu, onCpu] = [curves.get("gpu"), curves.get("cpu")];
  if (onGpu && onCpu) {
    const bodies = crossover(onGpu, onCpu);
    findings.push(
      `The GPU ${bodies ? `overtakes the CPU at about ${counted(bodies)} bodies` : "does not overtake the CPU at these sizes"}.`,
    );
  }
  const { bodies, stageMs } = onGpu?.at(-1) ?? {};
  const stages = Object.entries(stageMs ?? {}).map(([stage, ms]) => `${stage} ${rounded(ms)}`);
  if (stageMs) findings.push(`The GPU's ms by stage, at ${counted(bodies!)} bodies: ${stages.join(", ")}.`);
  return [
    ...findings,
    ...figuresIn(results).map((name) => `${FIGURES[name].title.split(",")[0]} ${FIGURES[name].meaning}`),
  ];
}
