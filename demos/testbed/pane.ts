import type { Vec2, World } from "scree2d";
import type { ParticleSystem } from "scree2d/particles";
import { median } from "../../bench/statistics.ts";
import { WorldScreen } from "../stage/screen.ts";
import { controlCamera } from "./camera-controls.ts";
import type { Settings } from "./settings.ts";

/** A blast reaches this share of the view's height, and throws what is at its heart this many radii a second. */
const BLAST_REACH = 0.2;
const BLAST_SPEED = 4;
/** A press that moves further than this is a pan, and no click, px. */
const CLICK_SLOP = 6;

/** One world in the testbed, with its camera's controls and the blast tool. */
export class Pane extends WorldScreen {
  systems: readonly ParticleSystem[] = [];

  constructor(world: World, settings: Settings, onBlast: (point: Vec2) => void) {
    super(world);
    const { canvas, element, renderer } = this;
    element.className = "pane";
    element.dataset.backend = world.backend;
    controlCamera(renderer, canvas);
    let press: PointerEvent;
    const notePress = (event: PointerEvent): void => {
      press = event;
      if (settings.tool === "blast") event.stopPropagation();
    };
    element.addEventListener("pointerdown", notePress, { capture: true });
    for (const name of ["click", "dblclick"] as const) {
      canvas.addEventListener(name, ({ clientX, clientY }) => {
        const isStill = Math.hypot(clientX - press.clientX, clientY - press.clientY) < CLICK_SLOP;
        if (isStill && (name === "click") === (settings.tool === "blast")) onBlast(renderer.pointAt(clientX, clientY));
      });
    }
  }

  /** Its strength suits the particles if there are any, and else the median mass of a sample of the bodies. */
  blast(position: Vec2): void {
    const { world, renderer } = this;
    const radius = BLAST_REACH * renderer.camera.height;
    const stride = Math.ceil(world.slotCount / 32);
    const masses = Array.from({ length: 32 }, (_, i) => world.getBody(1 + i * stride)?.mass ?? 0).filter(
      (mass) => mass > 0,
    );
    const mass = this.systems[0]?.particleMass ?? (masses.length > 0 ? median(masses) : 0.1);
    world.explode({ position, radius, impulse: BLAST_SPEED * radius * mass });
  }

  destroy(): void {
    this.renderer.destroy();
    this.world.destroy();
    this.element.remove();
  }
}
