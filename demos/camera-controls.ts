import type { Renderer } from "scree2d/render";

const ZOOM_PER_WHEEL_PIXEL = 0.0015;
const MIN_HEIGHT = 0.5;
const MAX_HEIGHT = 10_000;

/** Dragging pans, and the wheel zooms about the pointer. */
export function controlCamera(renderer: Renderer, canvas: HTMLCanvasElement): void {
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
    if (buttons === 0) return;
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
    const shift = (height - zoomed) / canvas.clientHeight;
    const x = center.x + shift * (event.offsetX - canvas.clientWidth / 2);
    const y = center.y - shift * (event.offsetY - canvas.clientHeight / 2);
    renderer.camera = { center: { x, y }, height: zoomed };
  });
}
