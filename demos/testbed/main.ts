import { byId, element, messageOf, show } from "../dom.ts";
import { showSource } from "../source/dialog.ts";
import { GALLERY } from "./gallery.ts";
import { Panel } from "./panel.ts";
import { Run } from "./run.ts";
import { ADAPTER, describeMachine, readLink, type Settings } from "./settings.ts";
import { Steering } from "./steering.ts";
import { Timings } from "./timings.ts";

const GESTURES = {
  drag: "Drag a body to move it, or the background to pan. Scroll or pinch to zoom.",
  blast: "Click to blast. Drag to pan, and scroll or pinch to zoom.",
};

const settings: Settings = {
  ...readLink(location.search),
  paused: false,
  tool: "drag",
  overlays: { contacts: false, aabbs: false, joints: true, sleep: false, simulated: false, solverColors: false },
};
const timings = new Timings(byId("plot"), byId("timings"));
const steering = new Steering(byId("pad"));
const shared = { steering: steering.read, report: (text: string) => show("report", text) };
let current: Run | undefined;
/** The scene whose own choice of overlays was last taken. A restart keeps the visitor's. */
let overlaid = "";

const panel = new Panel(byId("panel"), settings, {
  restart: (keepsCount) =>
    follow(
      `?scene=${settings.scene}&backend=${settings.backend}${keepsCount && settings.count ? `&count=${settings.count}` : ""}`,
    ),
  step() {
    settings.paused = true;
    panel.update(GALLERY.get(settings.scene)!.demo);
    if (current) current.stepsOwed++;
  },
  changeTool: () => show("gestures", GESTURES[settings.tool]),
  source: () => void showSource(GALLERY.get(settings.scene)!.project),
});

const links = [...GALLERY].map(([name, { demo }]) => {
  const link = element("a", { href: `?scene=${name}` }, demo.title);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    follow(`?scene=${name}&backend=${settings.backend}`);
  });
  return { name, link };
});

function follow(search: string): void {
  if (search !== location.search) history.pushState(null, "", search);
  void play();
}

/** Runs the scene that the address names, until another is chosen. */
async function play(): Promise<void> {
  const { scene, backend } = Object.assign(settings, readLink(location.search));
  const { demo } = GALLERY.get(scene)!;
  current?.end();
  const run = (current = new Run(demo, settings, shared));
  for (const { name, link } of links) link.ariaCurrent = name === scene ? "page" : null;
  document.querySelector("nav [aria-current]")!.scrollIntoView({ block: "nearest", inline: "center" });
  document.title = `${demo.title} · Scree`;
  steering.use(demo.keys ?? []);
  const hint =
    demo.isTwinned && !ADAPTER ? "With no WebGPU here, both twins run on the CPU, and agree to the bit." : demo.hint;
  const texts = {
    hint,
    gestures: GESTURES[settings.tool],
    status: "Starting…",
    report: "",
    bodies: "0",
    particles: "",
    steps: "0",
  };
  for (const [id, text] of Object.entries(texts)) show(id, text);
  timings.clear();
  try {
    await run.setUp(byId("stage"));
    if (run.isOver) return;
    const [{ world, renderer, systems }] = run.panes;
    // For the browser's console.
    Object.assign(globalThis, { world, renderer, panes: run.panes });
    if (overlaid !== scene)
      for (const name of ["joints", "simulated"] as const) settings.overlays[name] = renderer.overlays.includes(name);
    overlaid = scene;
    panel.update(demo);
    show("status", describeMachine(demo.isTwinned ? "gpu" : backend));
    for (let last = performance.now(), now; (now = await new Promise(requestAnimationFrame)), !run.isOver; last = now) {
      const times = await run.frame((now - last) / 1000);
      if (run.isOver) return;
      if (times) timings.add(...times);
      const particles = systems.reduce((sum, { count }) => sum + count, 0);
      show("particles", particles > 0 ? `${particles.toLocaleString("en")} particles, ` : "");
      show("steps", String(world.stepCount));
      show("bodies", world.stats.bodies.toLocaleString("en"));
    }
  } catch (error) {
    if (run.isOver) return;
    show("status", messageOf(error));
    console.error(error);
  }
}

byId("scenes").append(...links.map(({ link }) => link));
addEventListener("popstate", () => void play());
void play();
