import { type Contender, scree } from "../../bench/peers/contender.ts";
import { PEERS } from "../../bench/peers/peers.ts";
import { CATALOGUE } from "../../scenes/catalogue.ts";
import { describeGpu, findAdapter, sharedDevice } from "../adapter.ts";
import { byId, element, messageOf, show } from "../dom.ts";
import { climb } from "./climb.ts";
import { counted, ENGINES, SCENES } from "./names.ts";
import { Plot } from "./plot.ts";
import { findingsOf, type Results, rowsOf } from "./standings.ts";

const TICKED = ["gpu", "cpu", "box2d3"];

const form = document.querySelector("form")!;
const progress = document.querySelector("progress")!;
const plot = new Plot(byId("plot"));
const found = await findAdapter();
const adapter = found && { name: found.name, software: found.software };
/** Each peer is loaded once. */
const peers = new Map<string, Contender>();

async function contenderOf(name: string): Promise<Contender> {
  if (!(name in PEERS)) return scree(name === "gpu" ? await sharedDevice() : undefined);
  return peers.get(name) ?? peers.set(name, await PEERS[name](name)).get(name)!;
}

function showResults(results: Results): void {
  const { scene, curves, builds, failures } = results;
  plot.draw(SCENES[scene], curves);
  byId("standings").replaceChildren(...rowsOf(results));
  byId("findings").replaceChildren(...findingsOf(results).map((text) => element("li", {}, text)));
  const report = {
    date: new Date().toISOString(),
    browser: navigator.userAgent,
    adapter,
    scene,
    builds,
    failures,
    curves,
  };
  const json = JSON.stringify(
    report,
    (_, value: unknown) => (value instanceof Map ? Object.fromEntries(value) : value),
    2,
  );
  Object.assign(byId("download"), {
    href: `data:application/json,${encodeURIComponent(json)}`,
    hidden: curves.size === 0,
  });
}

/** Returns how it ended. */
async function run(choices: FormData, signal: AbortSignal): Promise<string> {
  const names = choices.getAll("engine") as string[];
  if (names.length === 0) return "Tick at least one engine.";
  const results: Results = {
    scene: choices.get("scene") as string,
    curves: new Map(),
    builds: new Map(),
    failures: new Map(),
  };
  const { scene, curves, builds, failures } = results;
  showResults(results);
  for (const [i, name] of names.entries()) {
    if (signal.aborted) break;
    const onProgress = (bodies: number, share: number): void => {
      progress.value = (i + share) / names.length;
      show("status", `Timing ${ENGINES[name].title} with ${counted(bodies)} bodies…`);
    };
    try {
      show("status", `Loading ${ENGINES[name].title}…`);
      const contender = await contenderOf(name);
      if (contender.build) builds.set(name, contender.build);
      for await (const reading of climb(contender, CATALOGUE[scene], Number(choices.get("most")), {
        signal,
        onProgress,
      })) {
        curves.set(name, [...(curves.get(name) ?? []), reading]);
        showResults(results);
      }
    } catch (error) {
      peers.delete(name);
      failures.set(name, messageOf(error));
      showResults(results);
    }
  }
  if (signal.aborted)
    return curves.size > 0 ? "Stopped. What was measured is kept." : "Stopped before anything was measured.";
  return failures.size > 0
    ? `Done, but ${[...failures.keys()].map((name) => ENGINES[name].title).join(" and ")} failed.`
    : "Done.";
}

function showRunning(isRunning: boolean): void {
  byId("run").toggleAttribute("disabled", isRunning);
  byId("stop").toggleAttribute("disabled", !isRunning);
  Object.assign(progress, { hidden: !isRunning, value: 0 });
}

form.querySelector("select")!.append(...Object.entries(SCENES).map(([name, title]) => new Option(title, name)));
for (const [value, { title, color }] of Object.entries(ENGINES)) {
  const disabled = value === "gpu" && !adapter;
  const box = element("input", {
    type: "checkbox",
    name: "engine",
    value,
    disabled,
    checked: !disabled && TICKED.includes(value),
  });
  box.style.accentColor = color;
  byId("engines").append(element("label", {}, box, ` ${title}`));
}
show("adapter", describeGpu(adapter));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const stopper = new AbortController();
  byId("stop").onclick = () => stopper.abort();
  showRunning(true);
  show("status", await run(new FormData(form), stopper.signal));
  showRunning(false);
});
