import { createWorld, type Vec2 } from "scree2d";
import { getParticleSystems } from "scree2d/particles";
import type { Overlay } from "scree2d/render";
import { sharedDevice } from "../adapter.ts";
import type { Demo, Stage } from "../stage/demo.ts";
import { Pane } from "./pane.ts";
import { ADAPTER, type Settings } from "./settings.ts";
import { Twins } from "./twins.ts";

const TIME_STEP = 1 / 60;

/** One scene, from its set-up until it is left. */
export class Run {
  readonly panes: Pane[] = [];
  isOver = false;
  /** Single steps that were asked for and not yet taken. */
  stepsOwed = 0;
  private twins: Twins | undefined;

  constructor(
    private readonly demo: Demo,
    private readonly settings: Settings,
    private readonly shared: Pick<Stage, "steering" | "report">,
  ) {}

  async setUp(stage: HTMLElement): Promise<void> {
    const { demo, settings, panes } = this;
    const blast = (point: Vec2): void => panes.forEach((pane) => pane.blast(point));
    for (const backend of demo.isTwinned ? ([ADAPTER ? "gpu" : "cpu", "cpu"] as const) : [settings.backend]) {
      const device = backend === "gpu" ? await sharedDevice() : undefined;
      const world = await createWorld({ backend, device, timeStep: TIME_STEP, ...demo.options });
      if (this.isOver) return world.destroy();
      panes.push(new Pane(world, settings, blast));
    }
    stage.append(...panes.map(({ element }) => element));
    for (const pane of panes) {
      await pane.setUp(demo, { count: settings.count, ...this.shared });
      pane.systems = await getParticleSystems(pane.world);
    }
    if (demo.isTwinned) this.twins = new Twins([...panes]);
  }

  /** Steps and draws, and gives what each took to finish, ms; or nothing if no step was due. */
  async frame(seconds: number): Promise<[step: number, draw: number] | undefined> {
    const { panes, settings, twins } = this;
    const [{ world }] = panes;
    const before = world.stepCount;
    const finished = async (): Promise<number> => (
      await world.gpu?.device.queue.onSubmittedWorkDone(),
      performance.now()
    );
    twins?.shareInput();
    const start = performance.now();
    // At most one step a frame: a world that cannot keep up runs in slow motion. Twins show whole steps.
    if (!settings.paused && twins) this.stepsOwed++;
    else if (!settings.paused) world.advance(Math.max(0, Math.min(seconds, TIME_STEP)));
    // Only this fetches events and tracked bodies, which single steps need too.
    else if (this.stepsOwed > 0) world.advance(0);
    for (; this.stepsOwed > 0; this.stepsOwed--) world.step();
    if (twins) this.shared.report(await twins.compare());
    const stepped = await finished();
    if (this.isOver) return undefined;
    for (const pane of panes) {
      pane.renderer.overlays = (Object.keys(settings.overlays) as Overlay[]).filter((name) => settings.overlays[name]);
      pane.draw();
    }
    const drawn = await finished();
    return world.stepCount > before ? [stepped - start, drawn - stepped] : undefined;
  }

  end(): void {
    this.isOver = true;
    for (const pane of this.panes.splice(0)) pane.destroy();
  }
}
