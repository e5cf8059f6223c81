import UPlot from "uplot";
import { type CurvePoint, FRAME_MS } from "../../bench/curves.ts";
import { counted, ENGINES } from "./names.ts";

const AXIS = { stroke: "#97a1b1", grid: { stroke: "#232a36" }, ticks: { stroke: "#232a36" } };

/** Step time over body count, with both axes logarithmic. */
export class Plot {
  private shown: UPlot | undefined;

  constructor(private readonly target: HTMLElement) {
    addEventListener("resize", () => this.shown?.setSize(this.size));
  }

  private get size(): { width: number; height: number } {
    return { width: this.target.clientWidth, height: Math.max(220, Math.min(420, 0.55 * innerHeight)) };
  }

  /** Replaces what was drawn. */
  draw(title: string, curves: ReadonlyMap<string, readonly CurvePoint[]>): void {
    this.shown?.destroy();
    this.shown = undefined;
    const counts = [...new Set([...curves.values()].flat().map(({ bodies }) => bodies))].sort((a, b) => a - b);
    if (counts.length === 0) return;
    const lines = [...curves.values()].map((curve) =>
      counts.map((count) => curve.find(({ bodies }) => bodies === count)?.stepMs ?? null),
    );
    const series = [...curves.keys()].map((name): UPlot.Series => {
      const { title: label, color, dash } = ENGINES[name];
      return { label, stroke: color, dash, width: 2, points: { show: true, fill: color } };
    });
    // Every other count is left unnamed where they would run together.
    const isNamed = (i: number): boolean => this.size.width > 75 * counts.length || (counts.length - i) % 2 === 1;
    const options: UPlot.Options = {
      ...this.size,
      title,
      legend: { live: false },
      cursor: { drag: { x: false } },
      scales: { x: { time: false, distr: 3, range: [counts[0] / 1.2, counts.at(-1)! * 1.2] }, y: { distr: 3 } },
      axes: [
        {
          ...AXIS,
          label: "Bodies",
          splits: counts,
          filter: (_plot, splits) => splits,
          values: () => counts.map((count, i) => (isNamed(i) ? counted(count) : "")),
        },
        { ...AXIS, label: "ms a step; lower is faster" },
      ],
      series: [{}, ...series, { label: "One frame at 60 Hz", stroke: "#6b7587", points: { show: false } }],
    };
    this.shown = new UPlot(options, [counts, ...lines, counts.map(() => FRAME_MS)], this.target);
  }
}
