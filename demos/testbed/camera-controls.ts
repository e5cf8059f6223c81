import type { Renderer } from "scree2d/render";

const ZOOM_PER_WHEEL_PIXEL = 0.0015;
const MIN_HEIGHT = 0.5;
const MAX_HEIGHT = 10_000;

/** Zooms out by a factor, and keeps the world still under a point of the screen. */
function zoom(renderer: Renderer, factor: number, clientX: number, clientY: number): void {
  const { center, height } = renderer.camera;
  const share = Math.max(MIN_HEIGHT, Math.min(MAX_HEIGHT, height * factor)) / height;
  const pivot = renderer.pointAt(clientX, clientY);
  const moved = { x: pivot.x + share * (center.x - pivot.x), y: pivot.y + share * (center.y - pivot.y) };
  renderer.camera = { center: moved, height: share * height };
}

/** Dragging anything but a body pans. The wheel and a pinch zoom. */
export function controlCamera(renderer: Renderer, canvas: HTMLCanvasElement): void {
  const pressed = new Map<number, PointerEvent>();
  const press = (event: PointerEvent): void => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
  };
  // It listens above the canvas, where a tool may keep a press from the renderer.
  canvas.parentElement!.addEventListener("pointerdown", press, { capture: true });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => pressed.delete(pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const former = pressed.get(event.pointerId);
    if (!former) return;
    pressed.set(event.pointerId, event);
    if (renderer.dragged.length > 0) return;
    const other = [...pressed.values()].find((candidate) => candidate !== event);
    if (other) {
      const spanTo = ({ clientX, clientY }: PointerEvent): number =>
        Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1;
      return zoom(renderer, spanTo(former) / spanTo(event), other.clientX, other.clientY);
    }
    const { center } = renderer.camera;
    const [from, to] = [former, event].map(({ clientX, clientY }) => renderer.pointAt(clientX, clientY));
    renderer.camera = { center: { x: center.x + from.x - to.x, y: center.y + from.y - to.y } };
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(renderer, Math.exp(event.deltaY * ZOOM_PER_WHEEL_PIXEL), event.clientX, event.clientY);
  });
}
