import { type Contender, scree } from "../../bench/contender.ts";
import { crossover, largestAt60Hz } from "../../bench/curves.ts";
import { Meter } from "../../bench/meter.ts";
import { PEERS } from "../../bench/peers/peers.ts";
import { CATALOGUE } from "../../scenes/catalogue.ts";
import { findAdapter } from "../adapter.ts";
import { climb, type Reading } from "./climb.ts";
import { plot } from "./plot.ts";

/** Box2D's WebAssembly needs a page with special headers to run at its true speed, so it is left to the command line. */
const ENGINES = ["gpu", "cpu", "rapier", "phaser", "planck", "box2d-core", "matter"];

const lacksPeers = import.meta.env.LACKS_PEERS === true;

const byId = (id: string): HTMLElement => document.getElementById(id)!;
const form = document.querySelector("form")!;
const sceneSelect = form.querySelector("select")!;
const mostInput = form.querySelector<HTMLInputElement>("[name=most]")!;
const counted = (bodies: number): string => Number(bodies.toPrecision(2)).toLocaleString("en");

async function openGpu() {
  const found = await findAdapter();
  if (!found) return undefined;
  const { adapter, ...description } = found;
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : [],
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  return { device, meter: new Meter(device), adapter: description };
}

const gpu = await openGpu();
/** Each run has a number, and ends when a later one begins. */
let latestRun = 0;

function contenderOf(name: string): Contender | Promise<Contender> {
  return name in PEERS ? PEERS[name](name) : scree(name === "gpu" ? gpu!.device : undefined);
}

function findingsOf(curves: ReadonlyMap<string, readonly Reading[]>): string[] {
  const findings = [...curves].map(([name, curve]) => {
    const { bodies, isLowerBound } = largestAt60Hz(curve);
    if (bodies === 0) return `${name} holds 60 Hz at none of these sizes.`;
    return `${name} holds 60 Hz up to ${isLowerBound ? "at least" : "about"} ${counted(bodies)} bodies.`;
  });
  const [onGpu, onCpu] = [curves.get("gpu"), curves.get("cpu")];
  if (onGpu && onCpu) {
    const bodies = crossover(onGpu, onCpu);
    findings.push(
      bodies
        ? `The GPU overtakes the CPU at about ${counted(bodies)} bodies.`
        : "The GPU does not overtake the CPU at these sizes.",
    );
  }
  const largest = onGpu?.at(-1);
  const stages = Object.entries(largest?.stageMs ?? {}).map(([stage, ms]) => `${stage} ${ms.toFixed(2)}`);
  if (largest)
    findings.push(
      `GPU ms by stage at ${counted(largest.bodies)} bodies: ${stages.join(", ") || "this adapter has no timestamps"}.`,
    );
  return findings;
}

function show(scene: string, curves: ReadonlyMap<string, readonly Reading[]>): void {
  plot(byId("plot"), curves);
  byId("findings").replaceChildren(
    ...findingsOf(curves).map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  const report = {
    date: new Date().toISOString(),
    browser: navigator.userAgent,
    adapter: gpu?.adapter,
    scene,
    curves: Object.fromEntries(curves),
  };
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(report, undefined, 2))}`;
  Object.assign(byId("download"), { href, hidden: false });
}

async function run(): Promise<void> {
  const number = ++latestRun;
  const isWanted = (): boolean => number === latestRun;
  const scene = sceneSelect.value;
  const curves = new Map<string, Reading[]>();
  const say = (text: string): void => {
    if (isWanted()) byId("status").textContent = text;
  };
  try {
    for (const name of new FormData(form).getAll("engine") as string[]) {
      say(`Timing ${name}…`);
      const meter = name === "gpu" ? gpu!.meter : undefined;
      for await (const reading of climb(
        await contenderOf(name),
        CATALOGUE[scene],
        mostInput.valueAsNumber,
        meter,
        isWanted,
      )) {
        curves.set(name, [...(curves.get(name) ?? []), reading]);
        show(scene, curves);
      }
    }
    say("Done.");
  } catch (error) {
    say((error as Error).message);
  }
}

sceneSelect.append(...Object.keys(CATALOGUE).map((name) => new Option(name, name, false, name === "pile")));
for (const value of ENGINES) {
  const disabled = value === "gpu" ? !gpu : value in PEERS && lacksPeers;
  const box = Object.assign(document.createElement("input"), { type: "checkbox", name: "engine", value, disabled });
  box.checked = !disabled && !(value in PEERS);
  byId("engines").appendChild(document.createElement("label")).append(box, ` ${value}`);
}
const caveat = gpu?.adapter.software ? " It is a software adapter: its times are not a GPU's." : "";
byId("adapter").textContent = gpu
  ? `WebGPU: ${gpu.adapter.name}.${caveat}`
  : "There is no WebGPU here, so only the CPU engines can run.";
if (lacksPeers) byId("status").append(" To time other engines too, run: npm start -- --peers");
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void run();
});
