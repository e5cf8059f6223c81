import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { ScreeError } from "scree2d";
import type { Check } from "../checks/check.ts";
import { messageOf } from "../src/input/error.ts";
import { CASES, RACES } from "./cases.ts";
import { type Contender, scree } from "./peers/contender.ts";
import { openDevice } from "./devices.ts";
import { PEERS } from "./peers/peers.ts";
import { race } from "./race.ts";
import { formatResult, list, type Result, showProgress } from "./report.ts";
import { standings } from "./standings.ts";
import type * as Subject from "./subject.ts";

const ENGINES = ["gpu", "cpu", ...Object.keys(PEERS)];
const NAMES = [...Object.keys(RACES), ...Object.keys(CASES)];
const USAGE = `Arguments: [case ...] [--engines ${ENGINES.join(",")}] [--commit REVISION] [--json FILE]\nCases: ${NAMES.join(" ")}\n"races" stands for the first ${Object.keys(RACES).length}.`;

function readArguments(defaultJson: string | undefined) {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        engines: { type: "string", default: ENGINES.join() },
        json: { type: "string" },
        commit: { type: "string" },
      },
    });
    const engines = values.engines.split(",");
    const unknown = [
      ...positionals.filter((name) => !NAMES.includes(name) && name !== "races"),
      ...engines.filter((name) => !ENGINES.includes(name)),
    ];
    if (unknown.length > 0) throw new Error(`Unknown: ${unknown.join(", ")}`);
    return {
      cases:
        positionals.length > 0 ? positionals.flatMap((name) => (name === "races" ? Object.keys(RACES) : name)) : NAMES,
      isNamed: positionals.length > 0,
      engines,
      commit: values.commit,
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
async function loadPeers(engines: readonly string[]): Promise<Contender[]> {
  const peers = [];
  for (const name of engines.filter((engine) => engine in PEERS)) {
    try {
      peers.push(await PEERS[name](name));
    } catch (error) {
      console.log(`No ${name}: ${messageOf(error)}`);
    }
  }
  return peers;
}

/** The cases and contenders of an earlier commit, which the command has bundled. */
async function loadEarlier(commit: string | undefined): Promise<typeof Subject | undefined> {
  const path = process.env.SCREE_EARLIER_BENCH;
  if (commit && !path) throw new Error("--commit needs the repository: use `npm run bench`.");
  return path ? import(/* @vite-ignore */ pathToFileURL(path).href) : undefined;
}

/** Runs the checks, then the cases that the command line names. The JSON is rewritten after each result. */
export async function runCommand(checks: readonly Check[], defaultJson?: string): Promise<void> {
  const { cases, isNamed, engines, commit, json } = readArguments(defaultJson);
  const standard = await openDevice(false);
  const raised = await openDevice(true);
  const { adapter } = standard;
  const machine = { adapter, cpu: cpus()[0].model, cores: cpus().length, node: process.version };
  const report = {
    date: new Date().toISOString(),
    ...machine,
    checks: [] as unknown[],
    results: [] as Result[],
    standings: {},
  };
  const save = (): void => (json ? writeFileSync(json, `${JSON.stringify(report, undefined, 2)}\n`) : undefined);
  console.log(`Adapter: ${adapter.name}${adapter.software ? " (software: its times are not a GPU's)" : ""}`);
  console.log(`CPU: ${machine.cpu}, ${machine.cores} cores, Node ${machine.node}\n`);

  for (const check of checks) report.checks.push(await runCheck(check, standard.device));
  save();

  const peers = await loadPeers(engines);
  const chosen = (contenders: Contender[]): Contender[] => contenders.filter(({ name }) => engines.includes(name));
  const earlier = await loadEarlier(commit);
  const nameOf = ({ name }: Contender, isEarlier: boolean): string => (isEarlier ? `${name}@${commit}` : name);
  const progressOf = (label: string) => (share: number) => showProgress(`${label} ${Math.round(100 * share)}%`);
  const publish = (result: Result): void => {
    report.results.push(result);
    showProgress("");
    console.log(formatResult(result));
    save();
  };

  for (const name of cases.filter((key) => key in RACES)) {
    const contenders = chosen([scree(standard.device), scree(), ...peers]);
    for (const own of earlier ? chosen([earlier.scree(standard.device), earlier.scree()]) : [])
      contenders.push({ name: nameOf(own, true), load: () => own.load(earlier!.RACES[name]()) });
    const measurements = await race(RACES[name](), contenders, standard.meter, progressOf(name));
    measurements.forEach((measurement, i) => publish({ case: name, engine: contenders[i].name, ...measurement }));
  }
  report.standings = Object.fromEntries(Object.entries(standings(report.results)).filter(([, value]) => value > 0));
  if (Object.keys(report.standings).length > 0) console.log(`\nThe CPU engine: ${list(report.standings)}\n`);

  for (const name of cases.filter((key) => key in CASES)) {
    const { raisedLimits, gpuOnly, cpuOnly, peers: rivals = [] } = CASES[name];
    const { device, meter } = raisedLimits ? raised : standard;
    if (raisedLimits && adapter.software && !isNamed) continue;
    const backEndsOf = (make: typeof scree): Contender[] => [
      ...(cpuOnly ? [] : [make(device)]),
      ...(gpuOnly ? [] : [make()]),
    ];
    const present = chosen([...backEndsOf(scree), ...peers.filter((peer) => rivals.includes(peer.name))]);
    for (const contender of [...present, ...(earlier ? chosen(backEndsOf(earlier.scree)) : [])]) {
      const isEarlier = !present.includes(contender);
      const engine = nameOf(contender, isEarlier);
      const { trial } = (isEarlier ? earlier!.CASES : CASES)[name];
      const watching = contender.name === "gpu" ? meter : undefined;
      const outcome = await trial(contender, watching, progressOf(`${name} ${engine}`)).catch((error: unknown) => {
        // The largest cases may be more than a machine can hold, and an earlier commit may lack what one needs.
        const isExcused = isEarlier || (raisedLimits && error instanceof ScreeError && error.code === "limit-exceeded");
        if (!isExcused) process.exitCode = 1;
        return { error: messageOf(error) };
      });
      publish({ case: name, engine, ...outcome });
    }
  }
  save();
  if (json) console.log(`\nWrote ${json}`);
  standard.device.destroy();
  raised.device.destroy();
}
