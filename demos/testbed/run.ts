import { createWorld, type Vec2 } from "scree2d";
import { getParticleSystems } from "scree2d/particles";
import type { Overlay } from "scree2d/render";
import { lookAt } from "./camera-controls.ts";
import type { Demo, Stage } from "./demo.ts";
import { showDifference } from "./difference.ts";
import { Pane } from "./pane.ts";
import { ADAPTER, type Settings } from "./settings.ts";

const TIME_STEP = 1 / 60;

/** One scene, from its set-up until it is left. */
export class Run {
  readonly panes: Pane[] = [];
  isOver = false;
  /** Single steps that were asked for and not yet taken. */
  stepsOwed = 0;

  constructor(
    private readonly demo: Demo,
    private readonly settings: Settings,
    private readonly shared: Pick<Stage, "steering" | "report">,
  ) {}

  async setUp(stage: HTMLElement): Promise<void> {
    const { demo, settings, panes } = this;
    const { count } = settings;
    const onPress = (point: Vec2, isDouble: boolean): boolean => {
      const isBlast = isDouble !== (settings.tool === "blast");
      for (const pane of isBlast ? panes : []) pane.blast(point);
      // A hand on one twin alone would part them.
      return isBlast || panes.length > 1;
    };
    for (const backend of demo.isTwinned ? ([ADAPTER ? "gpu" : "cpu", "cpu"] as const) : [settings.backend]) {
      const world = await createWorld({ backend, timeStep: TIME_STEP, ...demo.options });
      if (this.isOver) return world.destroy();
      panes.push(new Pane(world, onPress));
    }
    stage.append(...panes.map(({ element }) => element));
    for (const pane of panes) {
      const { world, renderer, canvas, drawers } = pane;
      const own = {
        world,
        renderer,
        count,
        pointer: () => pane.pointer,
        onDraw: (draw) => void drawers.push(draw),
      } satisfies Partial<Stage>;
      lookAt(await demo.setUp({ ...own, ...this.shared }), renderer, canvas);
      pane.systems = await getParticleSystems(world);
      settings.overlays.joints = renderer.overlays.includes("joints");
    }
  }

  /** Steps and draws, and gives what each took to finish, ms; or nothing if no step was due. */
  async frame(seconds: number): Promise<[step: number, draw: number] | undefined> {
    const { panes, settings } = this;
    const [{ world }] = panes;
    const before = world.stepCount;
    const finished = async (): Promise<number> => (
      await world.gpu?.device.queue.onSubmittedWorkDone(),
      performance.now()
    );
    const start = performance.now();
    // At most one step a frame: a world that cannot keep up runs in slow motion. Twins show whole steps.
    if (!settings.paused && panes.length > 1) this.stepsOwed++;
    else if (!settings.paused) world.advance(Math.max(0, Math.min(seconds, TIME_STEP)));
    // Only this fetches events and tracked bodies, which single steps need too.
    else if (this.stepsOwed > 0) world.advance(0);
    for (; this.stepsOwed > 0; this.stepsOwed--) world.step();
    if (panes.length > 1) await this.keepTwinsLevel();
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

  private async keepTwinsLevel(): Promise<void> {
    const [first, second] = this.panes;
    while (second.world.stepCount < first.world.stepCount) second.world.step();
    await first.world.sync();
    second.renderer.camera = first.renderer.camera;
    this.shared.report(showDifference(this.panes));
  }
}
