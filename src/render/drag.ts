import type { Body } from "../api/bodies.ts";
import type { Joint } from "../api/joints.ts";
import type { World } from "../api/world.ts";
import { ScreeError } from "../input/error.ts";
import type { Vec2 } from "../input/vec2.ts";
import type { WorldGuard } from "../stores/world-guard.ts";

/** If reads are more steps behind than this, a press asks the device what it has hit. */
const MAX_PICK_LAG = 8;
/** A fingertip picks what is within this many CSS pixels. */
const TOUCH_REACH = 12;
/** Where a press looks for a body, in CSS pixels from the pointer. A mouse has only the first. */
const PROBES = [
  [0, 0],
  [TOUCH_REACH, 0],
  [-TOUCH_REACH, 0],
  [0, TOUCH_REACH],
  [0, -TOUCH_REACH],
];

const isDynamic = (body: Body | undefined): boolean => body?.type === "dynamic";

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
    private readonly guard: WorldGuard,
    private readonly canvas: HTMLCanvasElement,
    private readonly pointAt: (clientX: number, clientY: number) => Vec2,
  ) {
    const { signal } = this.listening;
    canvas.addEventListener("pointerdown", (event) => this.press(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.move(event), { signal });
    for (const name of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      canvas.addEventListener(name, ({ pointerId }) => this.release(pointerId), { signal });
    }
    // A pointer is not captured while it waits to pick, and may come up anywhere.
    canvas.ownerDocument.addEventListener("pointerup", ({ pointerId }) => this.release(pointerId), { signal });
    // touchstart follows pointerdown. If the pick comes later, the first touchmove can still keep the page from scrolling.
    const holdPage = (event: TouchEvent): void => {
      if (event.cancelable && this.bodies.length > 0) event.preventDefault();
    };
    for (const name of ["touchstart", "touchmove"] as const) {
      canvas.addEventListener(name, holdPage, { signal, passive: false });
    }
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
    if (event.button !== 0 || this.guard.isDestroyed) return;
    this.release(event.pointerId);
    const grip = { event };
    this.grips.set(event.pointerId, grip);
    const points = PROBES.slice(0, event.pointerType === "touch" ? PROBES.length : 1).map(([dx, dy]) =>
      this.pointAt(event.clientX + dx, event.clientY + dy),
    );
    if (world.stepCount - world.syncedStep <= MAX_PICK_LAG) return this.pickOnHost(grip, points);
    this.pickOnDevice(grip, points).catch((error: unknown) => {
      // The world or the body has ended meanwhile, or the device has failed, which the next step throws.
      if (!(error instanceof ScreeError)) throw error;
    });
  }

  private pickOnHost(grip: Grip, points: readonly Vec2[]): void {
    for (const point of points) {
      const body = this.world.queryPoint(point).findLast((fixture) => isDynamic(fixture.body))?.body;
      if (body) return this.hold(grip, body, point);
    }
  }

  /** Reads back only the body that was hit, whose pose the joint's anchor needs. */
  private async pickOnDevice(grip: Grip, points: readonly Vec2[]): Promise<void> {
    const { world } = this;
    const found = await Promise.all(points.map((point) => world.findBodies({ point })));
    for (const [i, point] of points.entries()) {
      const body = Array.from(found[i], (index) => world.bodyAt(index)).findLast(isDynamic);
      if (!body) continue;
      await world.read([body]);
      const isWanted = this.grips.get(grip.event.pointerId) === grip && this.canvas.isConnected;
      if (isWanted) this.hold(grip, body, point);
      return;
    }
  }

  private hold(grip: Grip, body: Body, target: Vec2): void {
    grip.joint = this.world.createJoint({ type: "mouse", body, target });
    this.canvas.setPointerCapture(grip.event.pointerId);
    // The pointer may have moved since the press.
    this.follow();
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
