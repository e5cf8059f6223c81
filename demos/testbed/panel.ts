import { type Controller, GUI } from "lil-gui";
import type { Demo } from "../stage/demo.ts";
import { ADAPTER, countsFor, type Settings } from "./settings.ts";

export interface Actions {
  /** `keepsCount` is false if the count should suit the new back end. */
  restart(keepsCount: boolean): void;
  changeTool(): void;
  step(): void;
  source(): void;
}

const OVERLAY_NAMES = {
  contacts: "Contacts",
  aabbs: "AABBs",
  joints: "Joints",
  sleep: "Sleep",
  simulated: "Simulated",
  solverColors: "Solver colours",
};

/** The controls. They write to `settings`. */
export class Panel {
  private readonly gui: GUI;
  private readonly count: Controller;

  constructor(
    container: HTMLElement,
    private readonly settings: Settings,
    actions: Actions,
  ) {
    const gui = (this.gui = new GUI({ container, width: 200 }));
    gui
      .add(settings, "backend", { GPU: "gpu", CPU: "cpu" })
      .name("Back end")
      .enable(ADAPTER !== undefined)
      .onChange(() => actions.restart(false));
    this.count = gui
      .add(settings, "count", 100, 1000, 100)
      .name("Count")
      .onFinishChange(() => actions.restart(true));
    gui
      .add(settings, "tool", { Drag: "drag", Blast: "blast" })
      .name("Tool")
      .onChange(() => actions.changeTool());
    gui.add(settings, "paused").name("Pause");
    gui.add(actions, "step").name("Single step");
    gui.add({ restart: () => actions.restart(true) }, "restart").name("Restart");
    gui.add(actions, "source").name("Source");
    const overlays = gui.addFolder("Overlays").close();
    for (const [key, name] of Object.entries(OVERLAY_NAMES))
      overlays.add(settings.overlays, key as keyof typeof OVERLAY_NAMES).name(name);
    if (matchMedia("(max-width: 800px), (max-height: 480px)").matches) gui.close();
  }

  /** Shows the settings as they are for a scene. */
  update(demo: Demo): void {
    const counts = countsFor(demo, this.settings.backend);
    this.count.show(counts !== undefined);
    if (counts) this.count.min(counts.least).max(counts.most);
    for (const controller of this.gui.controllersRecursive()) controller.updateDisplay();
  }
}
