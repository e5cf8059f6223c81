import { ScreeError } from "../error.ts";
import type { GpuBackend } from "../gpu/gpu-backend.ts";
import { invalid, oneOf, positive, vector } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { ZERO } from "../vec2.ts";
import type { World } from "../world/api.ts";
import { WorldHandle } from "../world/world.ts";
import type { Camera, Renderer, RendererOptions } from "./api.ts";
import { BodyColors } from "./body-colors.ts";
import { CanvasPainter } from "./canvas-painter.ts";
import type { Painter } from "./painter.ts";
import { WebGpuPainter } from "./webgpu-painter.ts";

const cameraOptions = options({ center: vector, height: positive });
const rendererOptions = options({
  backend: oneOf("auto", "webgpu", "canvas2d"),
  camera: cameraOptions,
  colorBySpeed: positive,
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
  } = rendererOptions(settings, "createRenderer: options");
  if (asked === "webgpu" && world.backend === "cpu") {
    throw invalid(
      "createRenderer: options.backend",
      asked,
      '"canvas2d" or "auto" for a CPU world, which has no GPU buffers',
    );
  }

  const backend = world.backend === "gpu" && asked !== "canvas2d" ? "webgpu" : "canvas2d";
  let painter: Painter | undefined =
    backend === "webgpu"
      ? new WebGpuPainter(registry, registry.backend as GpuBackend, canvas)
      : new CanvasPainter(registry, canvas);
  let camera: Camera = Object.freeze({ center: ZERO, height: 20, ...firstView });
  let topSpeed = colorBySpeed;
  const colors = new BodyColors();

  return {
    backend,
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
    setColors(values, indices) {
      colors.set(values, indices, world.slotCount);
    },
    render() {
      registry.assertAlive("render");
      if (!painter) throw new ScreeError("destroyed", "render: the renderer is destroyed. Create a new one.");
      if (canvas.width === 0 || canvas.height === 0) return;
      const heatPerSpeed = topSpeed ? 1 / topSpeed : 0;
      painter.paint({
        camera,
        rewind: 1 - world.alpha,
        heatPerSpeed,
        colors: colors.values,
        changed: colors.takeChanged(),
      });
    },
    destroy() {
      painter?.destroy();
      painter = undefined;
    },
  };
}
