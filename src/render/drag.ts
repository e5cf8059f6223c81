import type { Body } from "../api/bodies.ts";
import type { Joint } from "../api/joints.ts";
import type { World } from "../api/world.ts";
import type { Vec2 } from "../input/vec2.ts";

/** If reads are more steps behind than this, a press waits for a sync before it picks. */
const MAX_PICK_LAG = 8;
/** A fingertip picks what is within this many CSS pixels. */
const TOUCH_REACH = 12;

/** One pointer that is down. It has no joint while it waits to pick. */
interface Grip {
  event: PointerEvent;
  joint?: Joint<"mouse">;
}

/** Lets each pointer drag a dynamic body by a mouse joint. A touch that misses, and the wheel, still scroll the page. */
export class Dragger {
  private readonly grips = new Map<number, Grip>();
  private readonly listening = new AbortController();

  constructor(
    private readonly world: World,
    private readonly canvas: HTMLCanvasElement,
    private readonly pointAt: (clientX: number, clientY: number) => Vec2,
  ) {
    const { signal } = this.listening;
    canvas.addEventListener("pointerdown", (event) => this.press(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.move(event), { signal });
    for (const name of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      canvas.addEventListener(name, ({ pointerId }) => this.release(pointerId), { signal });
    }
    // touchstart follows pointerdown, and is the last moment at which a touch can be kept from scrolling.
    canvas.addEventListener("touchstart", (event) => this.bodies.length > 0 && event.preventDefault(), {
      signal,
      passive: false,
    });
  }

  get bodies(): Body[] {
    return [...this.grips.values()].flatMap(({ joint }) => (joint && !joint.destroyed ? [joint.body] : []));
  }

  /** To be called when the camera may have moved under the pointers. */
  follow(): void {
    for (const { joint, event } of this.grips.values()) {
      if (joint && !joint.destroyed) joint.target = this.pointAt(event.clientX, event.clientY);
    }
  }

  destroy(): void {
    this.listening.abort();
    for (const pointerId of this.grips.keys()) this.release(pointerId);
  }

  private press(event: PointerEvent): void {
    const { world } = this;
    if (event.button !== 0) return;
    this.release(event.pointerId);
    const grip = { event };
    this.grips.set(event.pointerId, grip);
    if (world.stepCount - world.syncedStep <= MAX_PICK_LAG) return this.pick(grip, event);
    void world.sync().then(() => this.grips.get(event.pointerId) === grip && this.pick(grip, event));
  }

  private pick(grip: Grip, { clientX, clientY, pointerId, pointerType }: PointerEvent): void {
    const reach = pointerType === "touch" ? TOUCH_REACH : 0;
    for (const [dx, dy] of [
      [0, 0],
      [reach, 0],
      [-reach, 0],
      [0, reach],
      [0, -reach],
    ]) {
      const target = this.pointAt(clientX + dx, clientY + dy);
      const body = this.world.queryPoint(target).findLast((fixture) => fixture.body.type === "dynamic")?.body;
      if (!body) continue;
      grip.joint = this.world.createJoint({ type: "mouse", body, target });
      this.canvas.setPointerCapture(pointerId);
      return;
    }
  }

  private move(event: PointerEvent): void {
    const grip = this.grips.get(event.pointerId);
    if (grip) grip.event = event;
    this.follow();
  }

  private release(pointerId: number): void {
    this.grips.get(pointerId)?.joint?.destroy();
    this.grips.delete(pointerId);
  }
}
