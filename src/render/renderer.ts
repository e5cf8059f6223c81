import type { World } from "../api/world.ts";
import {
  anything,
  boolean,
  callback,
  invalid,
  listOf,
  oneOf,
  positive,
  real,
  vector,
  wholeBetween,
} from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { options } from "../input/options.ts";
import { type Vec2, ZERO } from "../input/vec2.ts";
import { WorldHandle } from "../world/world.ts";
import type { Camera, ColorBy, Layers, Overlay, ParticleStyle, Renderer, RendererOptions } from "./api.ts";
import { BodyColors } from "./body-colors.ts";
import { CanvasPainter } from "./canvas-painter.ts";
import { checkColorBy, Coloring } from "./coloring.ts";
import { Dragger } from "./drag.ts";
import { BACKGROUND, type Painter } from "./painter.ts";
import { atlasOf } from "./sprites.ts";
import { pointOf, viewOf } from "./view.ts";
import { WebGpuPainter } from "./webgpu-painter.ts";

const cameraOptions = options({ center: vector, height: positive });
const overlayList = listOf(oneOf("joints", "sleep", "simulated", "aabbs", "contacts", "solverColors"));
const styleOfParticles = oneOf("points", "liquid");
const layer = (value: unknown, name: string): Layers["before"] => {
  callback(value, name);
  return value as Layers["before"];
};
const layerOptions = options({ before: layer, after: layer });
const rendererOptions = options({
  backend: oneOf("auto", "webgpu", "canvas2d"),
  camera: cameraOptions,
  background: (value, name) => (value === null ? value : wholeBetween(0, 0xffffff)(value, name)),
  yAxis: oneOf("up", "down"),
  colorBy: anything,
  colorBySpeed: positive,
  overlays: overlayList,
  particleStyle: styleOfParticles,
  drag: boolean,
});

/** Draws a world's fixtures on a canvas. */
export function createRenderer(
  world: World,
  canvas: HTMLCanvasElement | OffscreenCanvas,
  settings?: RendererOptions,
): Renderer {
  const registry = WorldHandle.registryOf(world, "createRenderer: world");
  registry.assertAlive("createRenderer");
  if (typeof (canvas as Partial<OffscreenCanvas> | null)?.getContext !== "function") {
    throw invalid("createRenderer: canvas", canvas, "a canvas element or an OffscreenCanvas");
  }
  const {
    backend: asked = "auto",
    camera: firstView,
    background = BACKGROUND,
    yAxis = "up",
    colorBy,
    colorBySpeed,
    overlays: firstOverlays = ["joints"],
    particleStyle = "liquid",
    drag = false,
  } = rendererOptions(settings, "createRenderer: options");
  const checkedColorBy = (value: unknown, name: string): ColorBy | undefined =>
    value === undefined ? value : checkColorBy(registry, value, name);
  const firstColorBy = checkedColorBy(colorBy, "createRenderer: options.colorBy");
  if (asked === "webgpu" && world.backend === "cpu") {
    throw invalid(
      "createRenderer: options.backend",
      asked,
      '"canvas2d" or "auto" for a CPU world, which has no GPU buffers',
    );
  }
  const element = (name: string): HTMLCanvasElement => {
    if ("getBoundingClientRect" in canvas) return canvas;
    throw invalid(`${name}: the canvas`, canvas, "a canvas element, since an OffscreenCanvas has no pointers");
  };
  if (drag) element("createRenderer");

  const gpuBackend = registry.backend.kind === "gpu" && asked !== "canvas2d" ? registry.backend : undefined;
  const painter: Painter = gpuBackend
    ? new WebGpuPainter(registry, gpuBackend, canvas, background)
    : new CanvasPainter(registry, canvas, background);
  let isDestroyed = false;
  let isRendering = false;
  let camera: Camera = Object.freeze({ center: ZERO, height: 20, ...firstView });
  const coloring = new Coloring(registry);
  const colors = new BodyColors();
  let overlays: readonly Overlay[] = Object.freeze(firstOverlays);
  let style = particleStyle;
  const pointAt = (clientX: number, clientY: number): Vec2 => {
    const { left, top, width, height } = element("pointAt").getBoundingClientRect();
    const across = (real(clientX, "pointAt: clientX") - left) / width;
    const down = (real(clientY, "pointAt: clientY") - top) / height;
    return pointOf(viewOf(canvas, camera, yAxis), across, down);
  };
  const dragger = drag ? new Dragger(world, registry, element("createRenderer"), pointAt) : undefined;
  const assertAlive = (action: string): void => {
    registry.assertAlive(action);
    if (isDestroyed) throw new ScreeError("destroyed", `${action}: the renderer is destroyed. Create a new one.`);
  };
  const setColorBy = (value: ColorBy | undefined): void => {
    coloring.set(value);
    painter.expect?.(coloring.heat);
  };
  const paintFrame = ({ before, after }: Layers): void => {
    const view = viewOf(canvas, camera, yAxis, painter.format);
    painter.begin();
    if (before) painter.paintLayer(before, view);
    registry.assertAlive("render");
    painter.paint({
      view,
      rewind: 1 - world.alpha,
      heat: coloring.heat,
      overlays,
      isLiquid: style === "liquid",
      colors: colors.values,
      changed: colors.takeChanged(),
    });
    if (after) painter.paintLayer(after, view);
  };
  coloring.topSpeed = colorBySpeed;
  if (firstColorBy) setColorBy(firstColorBy);

  return {
    backend: gpuBackend ? "webgpu" : "canvas2d",
    get camera(): Camera {
      return camera;
    },
    set camera(value: Partial<Camera>) {
      camera = Object.freeze({ ...camera, ...cameraOptions(value, "renderer.camera") });
    },
    get colorBy(): ColorBy | undefined {
      return coloring.value;
    },
    set colorBy(value: ColorBy | undefined) {
      if (value !== undefined) assertAlive("renderer.colorBy");
      setColorBy(checkedColorBy(value, "renderer.colorBy"));
    },
    get colorBySpeed(): number | undefined {
      return coloring.topSpeed;
    },
    set colorBySpeed(value: number | undefined) {
      coloring.topSpeed = value === undefined ? value : positive(value, "renderer.colorBySpeed");
    },
    get overlays(): readonly Overlay[] {
      return overlays;
    },
    set overlays(value: readonly Overlay[]) {
      overlays = Object.freeze(overlayList(value, "renderer.overlays"));
    },
    get particleStyle(): ParticleStyle {
      return style;
    },
    set particleStyle(value: ParticleStyle) {
      style = styleOfParticles(value, "renderer.particleStyle");
    },
    get dragged() {
      return dragger?.bodies ?? [];
    },
    pointAt,
    setColors(values, indices) {
      colors.set(values, indices, world.slotCount);
    },
    setSprites(sprites) {
      assertAlive("setSprites");
      painter.setAtlas(sprites === undefined ? sprites : atlasOf(registry, sprites, "setSprites: sprites"));
    },
    render(layers) {
      assertAlive("render");
      if (isRendering) throw new ScreeError("locked", "render: a frame is being drawn. Call it outside its layers.");
      // `requestAnimationFrame(renderer.render)` passes a time.
      const checked = layerOptions(typeof layers === "number" ? undefined : layers, "render: layers");
      if (canvas.width === 0 || canvas.height === 0) return;
      dragger?.follow();
      isRendering = true;
      try {
        paintFrame(checked);
      } finally {
        isRendering = false;
        if (isDestroyed) painter.destroy();
      }
    },
    destroy() {
      if (isDestroyed) return;
      isDestroyed = true;
      dragger?.destroy();
      coloring.set(undefined);
      // If a layer called this, the painter lasts until the frame ends.
      if (!isRendering) painter.destroy();
    },
  };
}
