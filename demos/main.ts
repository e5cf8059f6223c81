import { createWorld, type World } from "scree2d";
import { createRenderer } from "scree2d/render";
import { controlCamera, lookAt } from "./camera-controls.ts";
import { dam } from "./dam.ts";
import type { Demo, Stage } from "./demo.ts";
import { fountain } from "./fountain.ts";
import { gallery } from "./gallery.ts";
import { pile } from "./pile.ts";
import { workshop } from "./workshop.ts";

type Backend = World["backend"];

const DEMOS: Readonly<Record<string, Demo>> = { dam, pile, fountain, gallery, workshop };
const BODIES_ON_HARDWARE = 100_000;
const BODIES_OTHERWISE = 2_000;
const TIME_STEP = 1 / 60;
/** The step time shown is a running mean, in which the newest step has this weight. */
const SMOOTHING = 0.1;

const controls = document.querySelector<HTMLFormElement>("#controls")!;
const bodiesInput = controls.querySelector("input")!;
const backendSelect = controls.querySelector<HTMLSelectElement>("[name=backend]")!;
const sceneSelect = controls.querySelector<HTMLSelectElement>("[name=scene]")!;
const show = (id: string, text: string): void => void (document.getElementById(id)!.textContent = text);

/** Each drop has a number, and ends when a later one begins. */
let latestDrop = 0;

function describe({ gpu }: World): string {
  if (!gpu) return "On the CPU, drawn with Canvas 2D.";
  const caveat = gpu.adapter.software ? " It is a software adapter, far slower than a GPU." : "";
  return `On WebGPU: ${gpu.adapter.name}.${caveat}`;
}

async function play(world: World, demo: Demo, count: number, isCurrent: () => boolean): Promise<void> {
  // A canvas keeps its first kind of context, so each world gets a new one.
  const canvas = document.createElement("canvas");
  document.getElementById("stage")!.replaceChildren(canvas);
  const renderer = createRenderer(world, canvas, { drag: true });
  const onPointer: Stage["onPointer"] = (name, handle) =>
    canvas.addEventListener(name, (event) => isCurrent() && handle(renderer.pointAt(event.clientX, event.clientY)));
  lookAt(demo.setUp({ world, renderer, count, onPointer }), renderer, canvas);
  show("hint", demo.hint);
  controlCamera(renderer, canvas);
  show("status", describe(world));

  let stepMs = 0;
  let lastFrame = performance.now();
  for (let now; (now = await new Promise(requestAnimationFrame)), isCurrent(); lastFrame = now) {
    const before = world.stepCount;
    // The last frame's drawing must not count as step time.
    await world.gpu?.device.queue.onSubmittedWorkDone();
    const start = performance.now();
    // At most one step a frame: a world that cannot keep up runs in slow motion.
    world.advance(Math.max(0, Math.min((now - lastFrame) / 1000, TIME_STEP)));
    await world.gpu?.device.queue.onSubmittedWorkDone();
    if (!isCurrent()) break;
    if (world.stepCount > before) {
      stepMs += (performance.now() - start - stepMs) * Math.max(SMOOTHING, 1 / world.stepCount);
      show("steps", String(world.stepCount));
      show("step-time", `${stepMs.toFixed(1)} ms`);
    }
    const size = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * devicePixelRatio));
    if (size[0] !== canvas.width || size[1] !== canvas.height) [canvas.width, canvas.height] = size;
    renderer.render();
  }
  renderer.destroy();
}

/** Runs the chosen scene until the next drop. With no count, it picks one that suits the machine. */
async function drop(backend: Backend, count?: number): Promise<void> {
  const number = ++latestDrop;
  const isCurrent = (): boolean => number === latestDrop;
  const scene = sceneSelect.value;
  let world: World | undefined;
  show("status", "Starting…");
  show("steps", "0");
  try {
    world = await createWorld({ backend, timeStep: TIME_STEP, readBack: false, ...DEMOS[scene].options });
    if (!isCurrent()) return;
    const bodies = count ?? (world.gpu && !world.gpu.adapter.software ? BODIES_ON_HARDWARE : BODIES_OTHERWISE);
    bodiesInput.value = String(bodies);
    backendSelect.value = backend;
    history.replaceState(null, "", `?scene=${scene}&backend=${backend}&bodies=${bodies}`);
    await play(world, DEMOS[scene], bodies, isCurrent);
  } catch (error) {
    if (isCurrent()) show("status", error instanceof Error ? error.message : String(error));
  } finally {
    world?.destroy();
  }
}

controls.addEventListener("submit", (event) => {
  event.preventDefault();
  void drop(backendSelect.value as Backend, bodiesInput.valueAsNumber);
});
for (const select of [sceneSelect, backendSelect]) select.addEventListener("change", () => controls.requestSubmit());

const query = new URLSearchParams(location.search);
const hasWebGpu = Boolean(await (navigator as Partial<Navigator>).gpu?.requestAdapter());
if (!hasWebGpu) Object.assign(backendSelect.options[0], { disabled: true, text: "GPU (no WebGPU here)" });
bodiesInput.value = query.get("bodies") ?? "";
sceneSelect.value = Object.keys(DEMOS).find((name) => name === query.get("scene")) ?? "pile";
void drop(
  hasWebGpu && query.get("backend") !== "cpu" ? "gpu" : "cpu",
  bodiesInput.checkValidity() ? bodiesInput.valueAsNumber : undefined,
);
