import type { ContactList } from "../events/contact-list.ts";
import type { Handlers } from "../events/handlers.ts";
import type { ContactWorld } from "../events/read-contact.ts";
import type { JointStore } from "../joints/joint-store.ts";
import type { ShapeValue } from "../shapes/shape-value.ts";
import type { WorldGuard } from "../stores/world-guard.ts";

/** What the handles of bodies and fixtures need of their world. */
export interface HandleWorld extends WorldGuard, ContactWorld {
  readonly joints: JointStore;
  readonly handlers: Handlers;
  readonly contacts: ContactList;
  /** Makes room for more bodies and convex pieces, or throws before anything has changed. */
  reserve(action: string, bodyCount: number, pieceCount: number, shapes: readonly ShapeValue[]): void;
  /** The caller has its events heard. */
  destroyBody(slot: number): void;
  /** The caller updates the body's mass. */
  destroyFixture(slot: number): void;
}
