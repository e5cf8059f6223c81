import { GALLERY } from "./gallery.ts";
import { Panel } from "./panel.ts";
import { Run } from "./run.ts";
import { describeMachine, readLink, type Settings } from "./settings.ts";
import { watchSteering } from "./steering.ts";
import { Timings } from "./timings.ts";

const byId = (id: string): HTMLElement => document.getElementById(id)!;
const show = (id: string, text: string): void => void (byId(id).textContent = text);

const settings: Settings = {
  ...readLink(location.search),
  paused: false,
  tool: "drag",
  overlays: { contacts: false, aabbs: false, joints: true, sleep: false, solverColors: false },
};
const timings = new Timings(byId("plot"), byId("timings"));
const shared = { steering: watchSteering(byId("pad")), report: (text: string) => show("report", text) };
let current: Run | undefined;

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
  source() {
    void GALLERY.get(settings.scene)!
      .source()
      .then((text) => show("source", text));
    document.querySelector("dialog")!.showModal();
  },
});

const links = [...GALLERY].map(([name, { demo }]) => {
  const link = Object.assign(document.createElement("a"), { textContent: demo.title, href: `?scene=${name}` });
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
  document.querySelector("[aria-current]")!.scrollIntoView({ block: "nearest", inline: "center" });
  document.title = `${demo.title} · Scree`;
  byId("pad").hidden = !demo.isSteered;
  for (const [id, text] of Object.entries({ hint: demo.hint, status: "Starting…", report: "", steps: "0" }))
    show(id, text);
  timings.clear();
  try {
    await run.setUp(byId("stage"));
    if (run.isOver) return;
    panel.update(demo);
    show("status", describeMachine(demo.isTwinned ? "gpu" : backend));
    const [{ world }] = run.panes;
    for (let last = performance.now(), now; (now = await new Promise(requestAnimationFrame)), !run.isOver; last = now) {
      const times = await run.frame((now - last) / 1000);
      if (!times || run.isOver) continue;
      timings.add(...times);
      show("steps", String(world.stepCount));
      show("bodies", world.stats.bodies.toLocaleString("en"));
    }
  } catch (error) {
    if (run.isOver) return;
    show("status", (error as Error).message);
    console.error(error);
  }
}

byId("scenes").append(...links.map(({ link }) => link));
addEventListener("popstate", () => void play());
void play();
