import UPlot from "uplot";
import { median } from "../../bench/statistics.ts";

const FRAMES = 180;

/** The step and drawing times of the last few seconds. */
export class Timings {
  private readonly plot: UPlot;
  private stepTimes: number[] = [];
  private drawTimes: number[] = [];

  constructor(
    target: HTMLElement,
    private readonly caption: HTMLElement,
  ) {
    const line = (stroke: string): UPlot.Series => ({ stroke, points: { show: false } });
    const options: UPlot.Options = {
      width: 150,
      height: 34,
      padding: [2, 0, 2, 0],
      legend: { show: false },
      cursor: { show: false },
      axes: [{ show: false }, { show: false }],
      scales: { x: { time: false, range: [0, FRAMES] }, y: { range: (_plot, _min, max) => [0, max] } },
      series: [{}, line("#e9c47c"), line("#5ea2c4")],
    };
    this.plot = new UPlot(options, [[], [], []], target);
  }

  clear(): void {
    this.stepTimes = [];
    this.drawTimes = [];
    this.plot.setData([[], [], []]);
    this.caption.textContent = "";
  }

  add(stepMs: number, drawMs: number): void {
    const series = [
      (this.stepTimes = [...this.stepTimes.slice(1 - FRAMES), stepMs]),
      (this.drawTimes = [...this.drawTimes.slice(1 - FRAMES), drawMs]),
    ];
    this.plot.setData([series[0].map((_, i) => i), ...series]);
    const [step, draw] = series.map((times) => median(times.slice(-31)).toFixed(1));
    this.caption.textContent = `step ${step} ms, draw ${draw} ms`;
  }
}
