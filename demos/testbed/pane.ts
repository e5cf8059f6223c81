import type { Vec2, World } from "scree2d";
import type { ParticleSystem } from "scree2d/particles";
import { createRenderer, type Renderer } from "scree2d/render";
import { median } from "../../bench/statistics.ts";
import { controlCamera } from "./camera-controls.ts";
import type { Stage } from "./demo.ts";

/** A blast reaches this share of the view's height, and throws what is at its heart this many radii a second. */
const BLAST_REACH = 0.2;
const BLAST_SPEED = 4;

/** One world on the screen: its canvas, a second one for a scene's own drawing, and the pointer on them. */
export class Pane {
  readonly element = Object.assign(document.createElement("div"), { className: "pane" });
  /** A canvas keeps its first kind of context, so each world gets a new one. */
  readonly canvas = document.createElement("canvas");
  readonly renderer: Renderer;
  readonly drawers: Parameters<Stage["onDraw"]>[0][] = [];
  systems: readonly ParticleSystem[] = [];
  private readonly glass = document.createElement("canvas");
  private hover: PointerEvent | undefined;

  /** `onPress` may take a press for itself, by returning true. */
  constructor(
    readonly world: World,
    onPress: (point: Vec2, isDouble: boolean) => boolean,
  ) {
    const { canvas, element } = this;
    element.append(canvas, this.glass);
    element.dataset.backend = world.backend;
    this.renderer = createRenderer(world, canvas, { drag: true });
    controlCamera(this.renderer, canvas);
    const press = (event: MouseEvent): void => {
      if (onPress(this.renderer.pointAt(event.clientX, event.clientY), event.type === "dblclick"))
        event.stopPropagation();
    };
    for (const name of ["pointerdown", "dblclick"] as const) element.addEventListener(name, press, { capture: true });
    canvas.addEventListener("pointermove", (event) => (this.hover = event));
    canvas.addEventListener("pointerleave", () => (this.hover = undefined));
  }

  get pointer(): Vec2 | undefined {
    return this.hover && this.renderer.pointAt(this.hover.clientX, this.hover.clientY);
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

  draw(): void {
    const { canvas, glass, renderer } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    for (const layer of [canvas, glass])
      if (layer.width !== width || layer.height !== height) Object.assign(layer, { width, height });
    renderer.render();
    if (this.drawers.length === 0) return;
    const context = glass.getContext("2d")!;
    const { center } = renderer.camera;
    const scale = height / renderer.camera.height;
    context.reset();
    context.setTransform(scale, 0, 0, -scale, width / 2 - scale * center.x, height / 2 + scale * center.y);
    for (const draw of this.drawers) draw(context, devicePixelRatio / scale);
  }

  destroy(): void {
    this.renderer.destroy();
    this.world.destroy();
    this.element.remove();
  }
}
