import type { Aabb, World } from "scree2d";
import { createRenderer, type Renderer } from "scree2d/render";
import type { Demo, Stage } from "./demo.ts";

/** A world on the page: its canvas, and a second one for a scene's own drawing. */
export class WorldScreen {
  readonly world: World;
  readonly element = document.createElement("div");
  readonly canvas = document.createElement("canvas");
  readonly renderer: Renderer;
  private readonly glass = document.createElement("canvas");
  private readonly drawers: Parameters<Stage["onDraw"]>[0][] = [];
  private hover: PointerEvent | undefined;
  /** What the scene asked to have seen, and the camera's height that last showed it all. */
  private view: Aabb | undefined;
  private fittedHeight = 1;

  constructor(world: World) {
    const { element, canvas, glass } = this;
    element.style.cssText = "position: relative; width: 100%; height: 100%";
    canvas.style.cssText = "position: absolute; width: 100%; height: 100%";
    glass.style.cssText = `${canvas.style.cssText} pointer-events: none`;
    element.append(canvas, glass);
    canvas.addEventListener("pointermove", (event) => (this.hover = event));
    canvas.addEventListener("pointerleave", () => (this.hover = undefined));
    this.world = world;
    this.renderer = createRenderer(world, canvas, { drag: true });
  }

  async setUp(demo: Demo, given: Pick<Stage, "count" | "steering" | "report">): Promise<void> {
    const { world, renderer } = this;
    const pointer = () => this.hover && renderer.pointAt(this.hover.clientX, this.hover.clientY);
    const onDraw: Stage["onDraw"] = (draw) => void this.drawers.push(draw);
    const { min, max } = (this.view = await demo.setUp({ ...given, world, renderer, pointer, onDraw }));
    renderer.camera = { center: { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 }, height: 1 };
    this.fit();
  }

  draw(): void {
    const { canvas, glass, renderer } = this;
    this.fit();
    renderer.render();
    if (this.drawers.length === 0) return;
    const context = glass.getContext("2d")!;
    const { center, height } = renderer.camera;
    const scale = canvas.height / height;
    context.reset();
    context.setTransform(
      scale,
      0,
      0,
      -scale,
      canvas.width / 2 - scale * center.x,
      canvas.height / 2 + scale * center.y,
    );
    for (const draw of this.drawers) draw(context, devicePixelRatio / scale);
  }

  /** Follows the element's size, and keeps any zoom. */
  private fit(): void {
    const { canvas, renderer } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(
      (size) => Math.ceil(size * devicePixelRatio) || 1,
    );
    for (const layer of [canvas, this.glass])
      if (layer.width !== width || layer.height !== height) Object.assign(layer, { width, height });
    const { min, max } = this.view!;
    const fitted = Math.max(max.y - min.y, ((max.x - min.x) * height) / width);
    renderer.camera = { height: renderer.camera.height * (fitted / this.fittedHeight) };
    this.fittedHeight = fitted;
  }
}
