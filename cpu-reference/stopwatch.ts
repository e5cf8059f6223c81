/** Times the stages of a step. */
export class Stopwatch {
  /** Of the last step, ms. */
  stageMs: Record<string, number> = {};
  private lapStart = 0;

  start(): void {
    this.stageMs = {};
    this.lapStart = performance.now();
  }

  /** Counts the time since the last lap toward a stage. */
  lap(stage: string): void {
    const now = performance.now();
    this.stageMs[stage] = (this.stageMs[stage] ?? 0) + now - this.lapStart;
    this.lapStart = now;
  }
}
