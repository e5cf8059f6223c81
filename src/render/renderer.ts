import type { World } from "../api/world.ts";
import { boolean, invalid, listOf, oneOf, positive, real, vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { options } from "../input/options.ts";
import { frozenVec2, type Vec2, ZERO } from "../input/vec2.ts";
import { WorldHandle } from "../world/world.ts";
import type { Camera, Overlay, ParticleStyle, Renderer, RendererOptions } from "./api.ts";
import { BodyColors } from "./body-colors.ts";
import { CanvasPainter } from "./canvas-painter.ts";
import { Dragger } from "./drag.ts";
import type { Painter } from "./painter.ts";
import { WebGpuPainter } from "./webgpu-painter.ts";

const cameraOptions = options({ center: vector, height: positive });
const overlayList = listOf(oneOf("joints", "sleep", "aabbs", "contacts", "solverColors"));
const styleOfParticles = oneOf("points", "liquid");
const rendererOptions = options({
  backend: oneOf("auto", "webgpu", "canvas2d"),
  camera: cameraOptions,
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
    colorBySpeed,
    overlays: firstOverlays = ["joints"],
    particleStyle = "liquid",
    drag = false,
  } = rendererOptions(settings, "createRenderer: options");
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
  let painter: Painter | undefined = gpuBackend
    ? new WebGpuPainter(registry, gpuBackend, canvas)
    : new CanvasPainter(registry, canvas);
  let camera: Camera = Object.freeze({ center: ZERO, height: 20, ...firstView });
  let topSpeed = colorBySpeed;
  const colors = new BodyColors();
  let overlays: readonly Overlay[] = Object.freeze(firstOverlays);
  let style = particleStyle;
  const pointAt = (clientX: number, clientY: number): Vec2 => {
    const { left, top, width, height } = element("pointAt").getBoundingClientRect();
    const x = ((real(clientX, "pointAt: clientX") - left) / width - 0.5) * (canvas.width / canvas.height);
    const y = 0.5 - (real(clientY, "pointAt: clientY") - top) / height;
    return frozenVec2(camera.center.x + x * camera.height, camera.center.y + y * camera.height);
  };
  const dragger = drag ? new Dragger(world, element("createRenderer"), pointAt) : undefined;

  return {
    backend: gpuBackend ? "webgpu" : "canvas2d",
    get camera(): Camera {
      return camera;
    },
    set camera(value: Partial<Camera>) {
      camera = Object.freeze({ ...camera, ...cameraOptions(value, "renderer.camera") });
    },
    get colorBySpeed(): number | undefined {
      return topSpeed;
    },
    set colorBySpeed(value: number | undefined) {
      topSpeed = value === undefined ? value : positive(value, "renderer.colorBySpeed");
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
    render() {
      registry.assertAlive("render");
      if (!painter) throw new ScreeError("destroyed", "render: the renderer is destroyed. Create a new one.");
      if (canvas.width === 0 || canvas.height === 0) return;
      dragger?.follow();
      const heatPerSpeed = topSpeed ? 1 / topSpeed : 0;
      painter.paint({
        camera,
        rewind: 1 - world.alpha,
        heatPerSpeed,
        overlays,
        isLiquid: style === "liquid",
        colors: colors.values,
        changed: colors.takeChanged(),
      });
    },
    destroy() {
      dragger?.destroy();
      painter?.destroy();
      painter = undefined;
    },
  };
}
