import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { ScreeError } from "scree2d";
import type { Check } from "../checks/check.ts";
import { messageOf } from "../src/error.ts";
import { box2d3 } from "./box2d3.ts";
import { CASES } from "./cases.ts";
import { type Contender, scree } from "./contender.ts";
import { openDevice } from "./devices.ts";
import { formatResult, type Result, showProgress } from "./report.ts";

const ENGINES = ["gpu", "cpu", "box2d3"];
const USAGE = `Arguments: [case ...] [--engines ${ENGINES.join(",")}] [--json FILE]\nCases: ${Object.keys(CASES).join(" ")}`;

function readArguments(defaultJson: string | undefined) {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { engines: { type: "string", default: ENGINES.join() }, json: { type: "string" } },
    });
    const engines = values.engines.split(",");
    const unknown = [
      ...positionals.filter((name) => !Object.hasOwn(CASES, name)),
      ...engines.filter((name) => !ENGINES.includes(name)),
    ];
    if (unknown.length > 0) throw new Error(`Unknown: ${unknown.join(", ")}`);
    return {
      cases: positionals.length > 0 ? positionals : Object.keys(CASES),
      engines,
      json: values.json ?? defaultJson,
    };
  } catch (error) {
    console.error(`${messageOf(error)}\n${USAGE}`);
    return process.exit(2);
  }
}

async function runCheck({ name, run }: Check, device: GPUDevice): Promise<{ name: string; error?: string }> {
  const error = await run(device).then(() => undefined, messageOf);
  console.log(error === undefined ? `pass  ${name}` : `FAIL  ${name}\n${error}`);
  if (error !== undefined) process.exitCode = 1;
  return { name, error };
}

/** The bundle may run where no peer is installed. */
async function loadPeers(): Promise<Contender[]> {
  try {
    return [await box2d3()];
  } catch (error) {
    console.log(`No box2d3: ${messageOf(error)}`);
    return [];
  }
}

/** Runs the checks, then the cases that the command line names. The JSON is rewritten after each result. */
export async function runCommand(checks: readonly Check[], defaultJson?: string): Promise<void> {
  const { cases, engines, json } = readArguments(defaultJson);
  const standard = await openDevice(false);
  const raised = await openDevice(true);
  const { adapter } = standard;
  const machine = { adapter, cpu: cpus()[0].model, cores: cpus().length, node: process.version };
  const report = { date: new Date().toISOString(), ...machine, checks: [] as unknown[], results: [] as Result[] };
  const save = (): void => (json ? writeFileSync(json, `${JSON.stringify(report, undefined, 2)}\n`) : undefined);
  console.log(`Adapter: ${adapter.name}${adapter.software ? " (software: its times are not a GPU's)" : ""}`);
  console.log(`CPU: ${machine.cpu}, ${machine.cores} cores, Node ${machine.node}\n`);

  for (const check of checks) report.checks.push(await runCheck(check, standard.device));
  save();

  const peers = engines.includes("box2d3") ? await loadPeers() : [];
  for (const name of cases) {
    const benchCase = CASES[name];
    const { device, meter } = benchCase.raisedLimits ? raised : standard;
    for (const contender of [
      scree(device),
      ...(benchCase.gpuOnly ? [] : [scree(), ...(benchCase.screeOnly ? [] : peers)]),
    ]) {
      if (!engines.includes(contender.name)) continue;
      const progress = (share: number): void => showProgress(`${name} ${contender.name} ${Math.round(100 * share)}%`);
      const watching = contender.name === "gpu" ? meter : undefined;
      const outcome = await benchCase.trial(contender, watching, progress).catch((error: unknown) => {
        // Only the largest case may be more than a machine can hold.
        const isExcused = benchCase.raisedLimits && error instanceof ScreeError && error.code === "limit-exceeded";
        if (!isExcused) process.exitCode = 1;
        return { error: messageOf(error) };
      });
      const result = { case: name, engine: contender.name, ...outcome };
      report.results.push(result);
      showProgress("");
      console.log(formatResult(result));
      save();
    }
  }
  if (json) console.log(`\nWrote ${json}`);
  standard.device.destroy();
  raised.device.destroy();
}
