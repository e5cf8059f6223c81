import type { BitSet } from "../../model/bit-set.ts";
import { BEGAN, BROKE, CROSSED, ENDED, HIT, SLEPT, SOLVED, WOKE } from "../../model/constants.ts";
import type { Body } from "../api/bodies.ts";
import type { BodyEvents, WorldEvents } from "../api/events.ts";
import { callback, oneOf } from "../input/checks.ts";

type Name = keyof WorldEvents;

export interface Entry {
  readonly name: Name;
  readonly handle: (event: never) => void;
}

/** The reports that each event is made from. */
const BODY_EVENTS: Readonly<Record<keyof BodyEvents, number>> = {
  beginContact: BEGAN | ENDED | CROSSED,
  endContact: BEGAN | ENDED | CROSSED,
  hit: HIT,
  postSolve: SOLVED,
  sleep: SLEPT,
  wake: WOKE,
  jointBreak: BROKE,
  destroy: 0,
  runaway: 0,
};
const WORLD_EVENTS: Readonly<Record<Name, number>> = { ...BODY_EVENTS, beforeStep: 0, leave: 0, deviceLost: 0 };
const NO_ENTRIES: readonly Entry[] = [];
const bodyEventName = oneOf(...Object.keys(BODY_EVENTS));
const worldEventName = oneOf(...Object.keys(WORLD_EVENTS));

/**
 * A world's event handlers, and the events that wait for them. A handler may cause further events,
 * which join the queue. One that throws keeps no event from the others: its error is held for `rethrow`.
 */
export class Handlers {
  /** The reports that the handlers need. */
  wanted = 0;
  /** By body, and the world's own under `undefined`. */
  private readonly entries = new Map<Body | undefined, Set<Entry>>();
  private readonly counts = new Map<Name, number>();
  /** Destroyed bodies that have handlers, and the tick of the step that will end their contacts. */
  private readonly departed = new Map<Body, number>();
  private readonly queue: (() => void)[] = [];
  private next = 0;
  private depth = 0;
  private readonly errors: unknown[] = [];

  /** A checkpoint holds a body's handlers, so a change of those is added to the bodies that are `written`. */
  constructor(private readonly written: BitSet) {}

  on<Key extends Name>(name: Key, handle: (event: WorldEvents[Key]) => void, body?: Body): () => void {
    (body ? bodyEventName : worldEventName)(name, "on: name");
    callback(handle, "on: handler");
    const entry = { name, handle };
    this.entries.set(body, (this.entries.get(body) ?? new Set()).add(entry));
    this.count(name, 1);
    if (body) this.written.add(body.index);
    return () => {
      if (this.entries.get(body)?.delete(entry)) this.count(name, -1);
      if (body) this.written.add(body.index);
    };
  }

  entriesOf(body: Body): readonly Entry[] {
    const entries = this.entries.get(body);
    return entries ? [...entries] : NO_ENTRIES;
  }

  /** Replaces a body's handlers. */
  put(body: Body, entries = NO_ENTRIES): void {
    const former = this.entriesOf(body);
    if (this.departed.size > 0) this.departed.delete(body);
    if (former === NO_ENTRIES && entries === NO_ENTRIES) return;
    if (entries.length === 0) this.entries.get(body)?.clear();
    if (entries.length === 0) this.entries.delete(body);
    if (former.length === entries.length && former.every((entry, i) => entry === entries[i])) return;
    for (const { name } of former) this.count(name, -1);
    for (const { name } of entries) this.count(name, 1);
    if (entries.length > 0) this.entries.set(body, new Set(entries));
  }

  /** The destroyed bodies that have yet to hear their ends, with their handlers. */
  listDeparted(): [Body, readonly Entry[]][] {
    return Array.from(this.departed.keys(), (body) => [body, this.entriesOf(body)]);
  }

  /** Replaces those. They keep their handlers until after `tick`. */
  putDeparted(departed: readonly [Body, readonly Entry[]][], tick: number): void {
    for (const body of this.departed.keys()) this.put(body);
    for (const [body, entries] of departed) this.put(body, entries);
    for (const [body] of departed) this.noteDestroyed(body, tick);
  }

  get isCalling(): boolean {
    return this.depth > 0;
  }

  has(name: Name): boolean {
    return this.counts.has(name);
  }

  /** Queues a call of each of the world's handlers, and then of those of `bodies`. */
  post<Key extends Name>(name: Key, event: WorldEvents[Key], ...bodies: Body[]): void {
    if (!this.has(name)) return;
    Object.freeze(event);
    for (const owner of new Set([undefined, ...bodies])) {
      const entries = this.entries.get(owner);
      for (const entry of entries ?? []) {
        // An earlier handler may remove it.
        if (entry.name === name)
          this.defer(() => entries!.has(entry) && this.guard(() => entry.handle(event as never)));
      }
    }
  }

  defer(task: () => void): void {
    this.queue.push(task);
  }

  /** Works through the queue. If a handler steps the world, the rest of the queue still comes first. */
  drain(): void {
    if (this.queue.length === 0) return;
    while (this.next < this.queue.length) this.queue[this.next++]();
    this.dropQueue();
  }

  /** Delivers the events that a call has raised. Inside a handler they stay queued instead. */
  flush(): void {
    if (this.isCalling) return;
    this.drain();
    this.rethrow();
  }

  dropQueue(): void {
    this.queue.length = this.next = 0;
  }

  /** Runs users' code. If that throws, it returns nothing. */
  guard<T>(action: () => T): T | undefined {
    this.depth++;
    try {
      return action();
    } catch (error) {
      this.errors.push(error);
      return undefined;
    } finally {
      this.depth--;
    }
  }

  /** Throws the first error that users' code threw since the last call, unless that code is the caller. */
  rethrow(): void {
    if (this.errors.length > 0 && !this.isCalling) throw this.errors.splice(0)[0];
  }

  noteDestroyed(body: Body, tick: number): void {
    if (this.entries.has(body)) this.departed.set(body, tick);
  }

  /** Drops the handlers of destroyed bodies, once all events before `tick` have been heard. */
  forgetBefore(tick: number): void {
    if (this.departed.size === 0 || this.queue.length > 0) return;
    for (const [body, lastTick] of this.departed) {
      if (lastTick >= tick) return;
      this.put(body);
    }
  }

  private count(name: Name, change: number): void {
    const count = (this.counts.get(name) ?? 0) + change;
    if (count > 0) this.counts.set(name, count);
    else this.counts.delete(name);
    this.wanted = [...this.counts.keys()].reduce((wanted, key) => wanted | WORLD_EVENTS[key], 0);
  }
}
