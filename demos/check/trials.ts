import { scree } from "../../bench/peers/contender.ts";
import { CHECKS_BY_STAGE } from "../../checks/all.ts";
import { mixedPile } from "../../scenes/piles.ts";
import { sharedDevice } from "../adapter.ts";
import { climb, type Reading } from "../compare/climb.ts";
import { counted, rounded } from "../compare/names.ts";
import { breathe, messageOf } from "../dom.ts";

const MOST_BODIES = 128_000;
/** A failed comparison may quote whole arrays. */
const MAX_MESSAGE = 300;

/** How a stage went. It is yet to run while it has no `passed`. */
export interface Verdict {
  readonly stage: string;
  passed?: boolean;
  summary: string;
  readonly details: string[];
}

export const SPEED = "Speed";
export const STAGES = [...Object.keys(CHECKS_BY_STAGE), SPEED];

/** Runs `use`, and throws whatever went wrong with the device meanwhile too. */
async function withDevice(use: (device: GPUDevice) => Promise<void>): Promise<void> {
  const device = await sharedDevice();
  const faults: string[] = [];
  device.onuncapturederror = ({ error }) => faults.push(error.message);
  await use(device);
  await device.queue.onSubmittedWorkDone();
  if (faults.length > 0) throw new Error(faults[0]);
}

function describe({ bodies, stepMs, stageMs = {} }: Reading): string {
  const stages = Object.entries(stageMs).map(([stage, ms]) => `${stage} ${rounded(ms)}`);
  return `${counted(bodies)} bodies: ${rounded(stepMs)} ms a step${stages.length > 0 ? ` (${stages.join(", ")})` : ""}`;
}

/** Fills in a verdict as it goes, and calls `onProgress` with the share of it that is done. */
export async function judge(verdict: Verdict, signal: AbortSignal, onProgress: (share: number) => void): Promise<void> {
  const { stage, details } = verdict;
  let failures = 0;
  const fail = (name: string, error: unknown): void => {
    failures++;
    details.push(`${name}: ${messageOf(error).slice(0, MAX_MESSAGE)}`);
  };
  const compare = async (device: GPUDevice): Promise<void> => {
    const checks = CHECKS_BY_STAGE[stage];
    for (const [i, { name, run }] of checks.entries()) {
      onProgress(i / checks.length);
      await breathe();
      if (signal.aborted) return;
      await run(device).catch((error: unknown) => fail(name, error));
      verdict.summary = `${i + 1 - failures} of ${checks.length} comparisons agree`;
    }
  };
  const time = async (device: GPUDevice): Promise<void> => {
    const watcher = { signal, onProgress: (_bodies: number, share: number) => onProgress(share) };
    for await (const reading of climb(scree(device), mixedPile, MOST_BODIES, watcher)) {
      if (reading.quality.escaped > 0) fail(`${counted(reading.bodies)} bodies`, `${reading.quality.escaped} escaped`);
      details.push(describe(reading));
      verdict.summary = describe({ ...reading, stageMs: {} });
    }
  };
  await withDevice(stage === SPEED ? time : compare).catch((error: unknown) => fail("The device", error));
  verdict.passed = failures > 0 ? false : signal.aborted ? undefined : true;
}
