import type { Measurement } from "./measure.ts";

/** A measurement, or why there is none. */
export type Result = { readonly case: string; readonly engine: string } & (Measurement | { readonly error: string });

const short = (value: number): string => String(Number(value.toPrecision(3)));

export function list(figures: Record<string, number>): string {
  return Object.entries(figures)
    .map(([name, value]) => `${name} ${short(value)}`)
    .join(", ");
}

export function formatResult(result: Result): string {
  const title = `${result.case.padEnd(13)} ${result.engine.padEnd(11)}`;
  if ("error" in result) return `${title} did not run: ${result.error}`;
  const lines = [`${title} ${short(result.stepMs).padStart(6)} ms/step   ${list(result.figures)}`];
  if (result.gpu) {
    const { dispatchesPerStep, uploadedBytesPerStep, bytesPerBody, syncMs, stageMs } = result.gpu;
    lines.push(
      `${short(dispatchesPerStep)} dispatches and ${short(uploadedBytesPerStep)} B uploaded a step, ${short(bytesPerBody)} B a body, ${short(syncMs)} ms a sync`,
      `ms by stage: ${list(stageMs) || "the adapter has no timestamps"}`,
    );
  }
  return lines.join(`\n${" ".repeat(title.length + 1)}`);
}

/** Rewrites one line of a terminal. Elsewhere it prints nothing. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001B[K${text}`);
}
