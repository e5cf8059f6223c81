import UPlot from "uplot";
import { type CurvePoint, FRAME_MS } from "../../bench/curves.ts";

const COLORS = ["#e9c47c", "#5ea2c4", "#cc744e", "#84a898", "#b48ead", "#f0ddb2", "#8fbc5a", "#d66a8a"];
const AXIS = { stroke: "#97a1b1", grid: { stroke: "#232a36" }, ticks: { stroke: "#232a36" } };
const HEIGHT = 380;

let shown: UPlot | undefined;

/** Draws step time over body count, with both axes logarithmic, in place of the last plot. */
export function plot(target: HTMLElement, curves: ReadonlyMap<string, readonly CurvePoint[]>): void {
  const counts = [...new Set([...curves.values()].flat().map(({ bodies }) => bodies))].sort((a, b) => a - b);
  const lines = [...curves.values()].map((curve) =>
    counts.map((count) => curve.find(({ bodies }) => bodies === count)?.stepMs ?? null),
  );
  const series = [
    { label: "Bodies" },
    ...[...curves.keys()].map((label, i) => ({ label, stroke: COLORS[i % COLORS.length], width: 2 })),
    { label: "60 Hz", stroke: AXIS.stroke, dash: [6, 6], points: { show: false } },
  ];
  const options: UPlot.Options = {
    width: target.clientWidth,
    height: HEIGHT,
    scales: { x: { time: false, distr: 3 }, y: { distr: 3 } },
    axes: [
      { ...AXIS, label: "Bodies", splits: counts, filter: (_plot, splits) => splits },
      { ...AXIS, label: "ms per step" },
    ],
    series,
  };
  shown?.destroy();
  shown = new UPlot(options, [counts, ...lines, counts.map(() => FRAME_MS)], target);
}
