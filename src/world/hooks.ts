import type { ContactMaterial, Hooks } from "../../cpu-reference/narrow-phase/hooks.ts";
import { ColliderField } from "../../model/collider-columns.ts";
import { SLOP } from "../../model/constants.ts";
import { mixFriction, mixRestitution, mixSurfaceSpeed } from "../../model/material.ts";
import { ReportField, type Reports } from "../../model/reports.ts";
import { unitOfPair } from "../../model/shrink.ts";
import type { ContactFilter, ContactManifold, PreSolve, PreSolveContact } from "../api/events.ts";
import { leads, readContact } from "../events/read-contact.ts";
import { boolean, callback } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { ZERO } from "../input/vec2.ts";
import { materialChecks } from "../stores/option-checks.ts";
import type { Registry } from "./registry.ts";

const NO_MANIFOLD: ContactManifold = Object.freeze({
  normal: ZERO,
  points: Object.freeze([]),
  removedIds: Object.freeze([]),
});

/** The user's `preSolve` and `contactFilter`, put into the engine's terms. One that throws changes nothing. */
export class UserHooks {
  preSolve: PreSolve | undefined;
  contactFilter: ContactFilter | undefined;

  constructor(private readonly registry: Registry) {}

  setPreSolve(hook: PreSolve | undefined): void {
    const hooks = this.open("world.preSolve", hook);
    this.preSolve = hook;
    if (hooks) hooks.preSolve = hook && ((reports) => this.registry.runLocked(() => this.review(hook, reports)));
  }

  /** A new filter wakes every body, since what holds a sleeper up may no longer do so. */
  setContactFilter(hook: ContactFilter | undefined): void {
    const { tombstones, model } = this.registry;
    const hooks = this.open("world.contactFilter", hook);
    this.contactFilter = hook;
    if (!hooks) return;
    model.wakesAll = true;
    hooks.filter =
      hook &&
      ((colliderA, colliderB) => {
        const a = tombstones.pieceAt(colliderA, model.tick).fixture;
        const b = tombstones.pieceAt(colliderB, model.tick).fixture;
        return this.registry.runLocked(() => (leads(b, a) ? hook(b, a) : hook(a, b))) !== false;
      });
  }

  private open(name: string, hook: unknown): Hooks | undefined {
    const { hooks } = this.registry.backend;
    this.registry.assertOpen(name);
    if (hook === undefined) return hooks;
    callback(hook, name);
    if (hooks) return hooks;
    throw new ScreeError(
      "invalid-argument",
      `${name}: a hook runs inside the step, which a GPU world takes on the device. ` +
        "Use createContactKernel or a fixture's oneWay, surfaceSpeed or filter, or make the world with createCpuWorld.",
    );
  }

  private review(hook: PreSolve, { rows, count }: Reports): ContactMaterial | undefined {
    const { registry } = this;
    const { tick, origin, colliders } = registry.model;
    const source = { rows, tick, origin };
    const now = readContact(registry, source, 0);
    const { normal, points, removedIds } = count > 1 ? readContact(registry, source, ReportField.Stride) : NO_MANIFOLD;
    const a = rows[ReportField.A] * ColliderField.Stride;
    const b = rows[ReportField.B] * ColliderField.Stride;
    const unit = unitOfPair(colliders.rows, rows[ReportField.A], rows[ReportField.B]);
    const friction = mixFriction(colliders.rows, a, b, false);
    const contact: PreSolveContact = Object.seal({
      ...now,
      touching: now.points.some(({ separation }) => separation < SLOP * unit),
      enabled: true,
      friction,
      restitution: mixRestitution(colliders.rows, a, b),
      surfaceSpeed: mixSurfaceSpeed(colliders.rows, a, b),
    });
    hook(contact, Object.freeze({ normal, points, removedIds }));
    const checked = (key: "friction" | "restitution" | "surfaceSpeed"): number =>
      materialChecks[key](contact[key], `preSolve: contact.${key}`);
    return {
      enabled: boolean(contact.enabled, "preSolve: contact.enabled"),
      friction: contact.friction === friction ? undefined : checked("friction"),
      restitution: checked("restitution"),
      surfaceSpeed: checked("surfaceSpeed"),
    };
  }
}
