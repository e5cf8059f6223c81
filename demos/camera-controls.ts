import type { Aabb } from "scree2d";
import type { Renderer } from "scree2d/render";

const ZOOM_PER_WHEEL_PIXEL = 0.0015;
const MIN_HEIGHT = 0.5;
const MAX_HEIGHT = 10_000;

export function lookAt({ min, max }: Aabb, renderer: Renderer, canvas: HTMLCanvasElement): void {
  const height = Math.max(max.y - min.y, ((max.x - min.x) * canvas.clientHeight) / canvas.clientWidth);
  renderer.camera = { center: { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 }, height };
}

/** Dragging anything but a body pans, and the wheel zooms about the pointer. */
export function controlCamera(renderer: Renderer, canvas: HTMLCanvasElement): void {
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
    if (buttons === 0 || renderer.dragged.length > 0) return;
    const { center, height } = renderer.camera;
    const metersPerPixel = height / canvas.clientHeight;
    renderer.camera = {
      center: { x: center.x - movementX * metersPerPixel, y: center.y + movementY * metersPerPixel },
    };
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { center, height } = renderer.camera;
    const zoomed = Math.max(MIN_HEIGHT, Math.min(MAX_HEIGHT, height * Math.exp(event.deltaY * ZOOM_PER_WHEEL_PIXEL)));
    const pivot = renderer.pointAt(event.clientX, event.clientY);
    const share = zoomed / height;
    const moved = { x: pivot.x + share * (center.x - pivot.x), y: pivot.y + share * (center.y - pivot.y) };
    renderer.camera = { center: moved, height: zoomed };
  });
}
