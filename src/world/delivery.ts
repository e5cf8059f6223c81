import { BodyField } from "../../model/body-columns.ts";
import { BEGAN, BROKE, CROSSED, ENDED, HIT, RAN_AWAY, SLEPT, SOLVED, WOKE } from "../../model/constants.ts";
import { add, scale } from "../../model/math/vec2.ts";
import { ReportField } from "../../model/reports.ts";
import { Leavers } from "../events/leavers.ts";
import { compareContacts, comparePairs, pairOf } from "../events/read-contact.ts";
import { type Reported, StepEvents } from "../events/step-events.ts";
import { Touches, type TouchListener } from "../events/touches.ts";
import { frozen } from "../input/vec2.ts";
import type { Registry } from "./registry.ts";

/** A contact's two points hit as one face if the slower has this share of the faster's speed. */
const FLAT_HIT_SHARE = 0.99;

/** Sorts contacts, and groups those of each two fixtures. */
function byFixtures(all: Reported[]): Reported[][] {
  const groups: Reported[][] = [];
  for (const one of all.sort((a, b) => compareContacts(a.contact, b.contact))) {
    const last = groups.at(-1);
    if (last && comparePairs(last[0].contact, one.contact) === 0) last.push(one);
    else groups.push([one]);
  }
  return groups;
}

/** Makes events of the reports that have arrived, in an order that depends on ids alone, and has them heard. */
export class Delivery {
  readonly touches: Touches;
  /** What waits until the reports of all steps before a tick have been taken. */
  private readonly waiting: { readonly tick: number; readonly listener: TouchListener }[] = [];

  constructor(private readonly registry: Registry) {
    this.touches = new Touches(registry.handlers);
  }

  deliver(): void {
    const { registry } = this;
    const { backend, handlers, tombstones, model } = registry;
    while (!registry.isDestroyed) {
      this.release(backend.oldestReportTick);
      const next = backend.takeReports();
      if (!next) break;
      this.post(new StepEvents(registry, next), next.restartsTouches);
      handlers.drain();
    }
    const heardBefore = Math.min(backend.oldestReportTick, model.tick);
    tombstones.forgetBefore(heardBefore);
    handlers.forgetBefore(heardBefore);
  }

  /** If the device has refused a program's buffer, holds that error as it would a handler's. The call does its work, and then throws. */
  postRefusal(): void {
    const { backend, handlers } = this.registry;
    if (backend.kind === "cpu" || !backend.channel.errors.refusal) return;
    const { refusal } = backend.channel.errors;
    backend.channel.errors.refusal = undefined;
    handlers.guard(() => {
      throw refusal;
    });
  }

  /** Calls back with what touches once the steps so far have been heard of, and before any later one is. */
  whenHeard(listener: TouchListener): void {
    this.waiting.push({ tick: this.registry.model.tick, listener });
    this.release(this.registry.backend.oldestReportTick);
  }

  /** For a restore, which gives up the reports that have not been heard. */
  abandon(): void {
    this.release(this.registry.backend.oldestReportTick);
    for (const { tick, listener } of this.waiting.splice(0))
      listener.missTouches(this.registry.tombstones.fixturesGoneSince(tick));
  }

  /** `tick` is that of the next reports to be heard. */
  private release(tick: number): void {
    while (this.waiting.length > 0 && this.waiting[0].tick <= tick)
      this.waiting.shift()!.listener.takeTouches(this.touches.list());
  }

  private post(events: StepEvents, restartsTouches: boolean): void {
    const { touches } = this;
    const { rows } = events;
    this.registry.kernels?.postEvents(events);
    this.postBodies("wake", events, WOKE);
    touches.beginStep(restartsTouches);
    for (const row of events.rowsOf(ENDED)) touches.end(rows[row + ReportField.A], rows[row + ReportField.B]);
    for (const { contact, row } of events.contactsOf(BEGAN)) {
      touches.begin(rows[row + ReportField.A], rows[row + ReportField.B], contact);
    }
    for (const { contact } of events.contactsOf(CROSSED)) touches.cross(contact);
    touches.finishStep(events.step);
    for (const group of byFixtures(events.contactsOf(HIT))) this.postHit(events, group);
    for (const group of byFixtures(events.contactsOf(SOLVED))) this.postSolution(events, group);
    this.postBreaks(events);
    this.postBodies("sleep", events, SLEPT);
    this.postRunaways(events);
    for (const plugin of this.registry.plugins.list) plugin.postEvents(events);
    this.postLeavers(events);
  }

  private postBodies(name: "sleep" | "wake", events: StepEvents, kind: number): void {
    const { handlers, tombstones } = this.registry;
    for (const id of events.idsOf(kind)) {
      const body = tombstones.bodyOf(id);
      handlers.post(name, { step: events.step, body }, body);
    }
  }

  /** A hit names the point that came fastest, or the middle of two that came as one face. */
  private postHit({ rows, step }: StepEvents, group: Reported[]): void {
    const points = group.flatMap(({ contact, row }) =>
      contact.points.map((point, i) => ({ ...point, contact, speed: rows[row + ReportField.Approach1 + i] })),
    );
    const fastest = points.reduce((best, point) => (point.speed > best.speed ? point : best));
    const { contact, speed: approachSpeed } = fastest;
    const face = points.filter((other) => other.contact === contact && other.speed > FLAT_HIT_SHARE * approachSpeed);
    const point = frozen(scale(add(face[0].point, face.at(-1)!.point), 0.5));
    const impulse = points.reduce((sum, { normalImpulse }) => sum + normalImpulse, 0);
    const event = { step, ...pairOf(contact), point, normal: contact.normal, approachSpeed, impulse };
    this.registry.handlers.post("hit", event, contact.bodyA, contact.bodyB);
  }

  private postSolution({ step }: StepEvents, group: Reported[]): void {
    const [{ contact }] = group;
    const points = group.flatMap((one) => one.contact.points);
    const normalImpulses = Object.freeze(points.map(({ normalImpulse }) => normalImpulse));
    const tangentImpulses = Object.freeze(points.map(({ tangentImpulse }) => tangentImpulse));
    const event = { step, ...pairOf(contact), normalImpulses, tangentImpulses };
    this.registry.handlers.post("postSolve", event, contact.bodyA, contact.bodyB);
  }

  private postBreaks(events: StepEvents): void {
    const { joints, tombstones, handlers } = this.registry;
    const ids = events.idsOf(BROKE, joints.nextId);
    for (const joint of ids.map((id) => tombstones.jointOf(id) ?? joints.live.get(id)?.handle)) {
      if (joint) handlers.post("jointBreak", { step: events.step, joint }, joint.bodyA, joint.bodyB);
    }
    // A gear is newer than its joints. If it broke with one of them, it does not go with that as well.
    for (const id of ids.reverse()) {
      const record = joints.live.get(id);
      if (record && record.restartedAt <= events.tick) joints.destroy(record, true);
    }
  }

  private postRunaways(events: StepEvents): void {
    const { registry } = this;
    for (const id of events.idsOf(RAN_AWAY)) {
      const slot = registry.bodies.ids.slotOf(id);
      if (slot === undefined) continue;
      if (!this.hasRestarted(slot, events)) registry.disableRunaway(slot);
      registry.handlers.post("runaway", { step: events.step, body: registry.body(slot) }, registry.body(slot));
    }
  }

  /** The handlers come first, while getBody still finds the bodies. */
  private postLeavers(events: StepEvents): void {
    const { registry } = this;
    const leavers = new Leavers(events, registry.model.origin);
    if (leavers.ids.length === 0) return;
    if (registry.backend.kind === "gpu") this.showLeavers(leavers, events);
    if (registry.handlers.has("leave")) {
      const { event, follow } = leavers.toEvent();
      registry.handlers.defer(() => follow(registry.model.origin));
      registry.handlers.post("leave", event);
    }
    registry.handlers.defer(() => {
      for (const id of leavers.ids) {
        const slot = this.slotOfLeaver(id, events);
        if (slot !== undefined && !registry.isDestroyed) registry.destroyBody(slot);
      }
    });
  }

  /** Their rows may have had no read-back since they left, or writes that the device has passed over. */
  private showLeavers(leavers: Leavers, events: StepEvents): void {
    const { model, bodies } = this.registry;
    leavers.ids.forEach((id, place) => {
      const slot = this.slotOfLeaver(id, events);
      if (slot === undefined) return;
      leavers.write(place, model.bodies.rowsFor(slot), slot * BodyField.Stride);
      bodies.noteMove(slot);
    });
    model.revision++;
  }

  /** Nothing, if the body has been destroyed or has started afresh since. */
  private slotOfLeaver(id: number, events: StepEvents): number | undefined {
    const slot = this.registry.bodies.ids.slotOf(id);
    return slot === undefined || this.hasRestarted(slot, events) ? undefined : slot;
  }

  /** Whether a body's copy was reset after a step, and before its events were acted on. */
  private hasRestarted(slot: number, { tick }: StepEvents): boolean {
    return this.registry.bodies.restartedAt[slot] > tick;
  }
}
