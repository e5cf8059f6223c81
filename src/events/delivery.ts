import {
  BEGAN,
  BROKE,
  CROSSED,
  ENDED,
  HIT,
  LEFT,
  RAN_AWAY,
  SLEPT,
  SOLVED,
  WOKE,
} from "../../cpu-reference/constants.ts";
import { ReportField } from "../../cpu-reference/events/reports.ts";
import { add, scale } from "../../cpu-reference/math/vec2.ts";
import { frozen } from "../vec2.ts";
import type { Fixture } from "../world/body-api.ts";
import type { Registry } from "../world/registry.ts";
import { compareContacts, comparePairs, pairOf } from "./read-contact.ts";
import { type Reported, Sheet } from "./sheet.ts";
import { type OpenTouch, Touches } from "./touches.ts";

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

/** What needs to know what touches as of some step: a save. */
export interface TouchListener {
  takeTouches(touches: readonly OpenTouch[]): void;
  /** In place of that, if the step's reports are given up. `removed` has the fixtures of colliders that have gone since. */
  missTouches(removed: ReadonlyMap<number, Fixture>): void;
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
    const { backend, handlers, graves, model } = registry;
    while (!registry.isDestroyed) {
      this.release(backend.oldestReportTick);
      const next = backend.takeReports();
      if (!next) break;
      this.post(new Sheet(registry, next), next.restartsTouches);
      handlers.drain();
    }
    const heardBefore = Math.min(backend.oldestReportTick, model.tick);
    graves.forgetBefore(heardBefore);
    handlers.forgetBefore(heardBefore);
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
      listener.missTouches(this.registry.graves.fixturesGoneSince(tick));
  }

  /** `tick` is that of the next reports to be heard. */
  private release(tick: number): void {
    while (this.waiting.length > 0 && this.waiting[0].tick <= tick)
      this.waiting.shift()!.listener.takeTouches(this.touches.list());
  }

  private post(sheet: Sheet, restartsTouches: boolean): void {
    const { touches } = this;
    const { rows } = sheet;
    this.postBodies("wake", sheet, WOKE);
    touches.beginStep(restartsTouches);
    for (const row of sheet.rowsOf(ENDED)) touches.end(rows[row + ReportField.A], rows[row + ReportField.B]);
    for (const { contact, row } of sheet.contactsOf(BEGAN)) {
      touches.begin(rows[row + ReportField.A], rows[row + ReportField.B], contact);
    }
    for (const { contact } of sheet.contactsOf(CROSSED)) touches.cross(contact);
    touches.finishStep(sheet.step);
    for (const group of byFixtures(sheet.contactsOf(HIT))) this.postHit(sheet, group);
    for (const group of byFixtures(sheet.contactsOf(SOLVED))) this.postSolution(sheet, group);
    this.postBreaks(sheet);
    this.postBodies("sleep", sheet, SLEPT);
    this.postRunaways(sheet);
    for (const addon of this.registry.addons) addon.hear(sheet);
    this.postLeavers(sheet);
  }

  private postBodies(name: "sleep" | "wake", sheet: Sheet, kind: number): void {
    const { handlers, graves } = this.registry;
    for (const id of sheet.idsOf(kind)) {
      const body = graves.bodyOf(id);
      handlers.post(name, { step: sheet.step, body }, body);
    }
  }

  /** It is told of the point that came fastest, or of the middle of two that came as one face. */
  private postHit({ rows, step }: Sheet, group: Reported[]): void {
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

  private postSolution({ step }: Sheet, group: Reported[]): void {
    const [{ contact }] = group;
    const points = group.flatMap((one) => one.contact.points);
    const normalImpulses = Object.freeze(points.map(({ normalImpulse }) => normalImpulse));
    const tangentImpulses = Object.freeze(points.map(({ tangentImpulse }) => tangentImpulse));
    const event = { step, ...pairOf(contact), normalImpulses, tangentImpulses };
    this.registry.handlers.post("postSolve", event, contact.bodyA, contact.bodyB);
  }

  private postBreaks(sheet: Sheet): void {
    const { joints, graves, handlers } = this.registry;
    const ids = sheet.idsOf(BROKE, joints.nextId);
    for (const joint of ids.map((id) => graves.jointOf(id))) {
      if (joint) handlers.post("jointBreak", { step: sheet.step, joint }, joint.bodyA, joint.bodyB);
    }
    // A gear is newer than its joints. If it broke with one of them, it does not go with that as well.
    for (const id of ids.reverse()) if (joints.live.has(id)) joints.destroy(joints.live.get(id)!, true);
  }

  private postRunaways(sheet: Sheet): void {
    const { registry } = this;
    for (const id of sheet.idsOf(RAN_AWAY)) {
      const slot = registry.bodies.ids.slotOf(id);
      if (slot === undefined) continue;
      registry.disableRunaway(slot);
      registry.handlers.post("runaway", { step: sheet.step, body: registry.body(slot) }, registry.body(slot));
    }
  }

  /** The handlers come first, while getBody still finds the bodies. */
  private postLeavers(sheet: Sheet): void {
    const { registry } = this;
    const ids = Object.freeze(sheet.idsOf(LEFT));
    if (ids.length === 0) return;
    registry.handlers.post("leave", { step: sheet.step, ids });
    registry.handlers.defer(() => {
      for (const id of ids) {
        const slot = registry.bodies.ids.slotOf(id);
        if (slot !== undefined && !registry.isDestroyed) registry.destroyBody(slot);
      }
    });
  }
}
