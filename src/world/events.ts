import { callback, oneOf } from "../input/checks.ts";
import type { WorldEvents } from "./api.ts";

type Handlers = { [Name in keyof WorldEvents]: readonly { readonly handle: (event: WorldEvents[Name]) => void }[] };

const eventName = oneOf("beforeStep", "leave");

/** A world's event handlers. One that throws keeps no event from the others: its error is held for `rethrow`. */
export class Events {
  private readonly handlers: Handlers = { beforeStep: [], leave: [] };
  private readonly errors: unknown[] = [];

  on<Name extends keyof WorldEvents>(name: Name, handle: (event: WorldEvents[Name]) => void): () => void {
    eventName(name, "on: name");
    callback(handle, "on: handler");
    const handlers: Record<keyof WorldEvents, readonly object[]> = this.handlers;
    const entry = { handle };
    handlers[name] = [...handlers[name], entry];
    return () => {
      handlers[name] = handlers[name].filter((other) => other !== entry);
    };
  }

  has(name: keyof WorldEvents): boolean {
    return this.handlers[name].length > 0;
  }

  emit<Name extends keyof WorldEvents>(name: Name, event: WorldEvents[Name]): void {
    for (const entry of this.handlers[name]) {
      try {
        // An earlier handler may have removed it.
        if (this.handlers[name].includes(entry)) entry.handle(event);
      } catch (error) {
        this.errors.push(error);
      }
    }
  }

  /** Throws the first error that a handler threw since the last call. */
  rethrow(): void {
    if (this.errors.length > 0) throw this.errors.splice(0)[0];
  }
}
