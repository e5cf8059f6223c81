import { keyOfPair } from "../../model/pair-key.ts";
import type { Fixture } from "../api/bodies.ts";
import type { Contact, FixturePair } from "../api/events.ts";
import type { Handlers } from "./handlers.ts";
import { compareContacts, comparePairs, pairOf } from "./read-contact.ts";

/** Two fixtures that touch, or did in this step. */
interface Touch {
  readonly key: string;
  readonly pair: FixturePair;
  /** How many pairs of their pieces touch. */
  count: number;
  hasBegun: boolean;
  /** What has come into touch in this step. */
  readonly arrivals: Contact[];
}

/** One reason why two fixtures touch: the key of two colliders, or HELD. */
export interface OpenTouch {
  readonly pair: FixturePair;
  readonly key: number;
}

/** What needs to know what touches as of some step: a save. */
export interface TouchListener {
  takeTouches(touches: readonly OpenTouch[]): void;
  /** In place of that, if the step's reports are given up. `removed` has the fixtures of colliders that have gone since. */
  missTouches(removed: ReadonlyMap<number, Fixture>): void;
}

const HELD = -1;

/**
 * Pairs begins with ends. The engines report on pairs of convex pieces; two fixtures touch for as
 * long as any of their pieces do. Within a step, the caller gives all ends before any begin.
 */
export class Touches {
  private readonly byFixtures = new Map<string, Touch>();
  private byColliders = new Map<number, Touch>();
  /** Those that crossed into a sensor in the last step, and count as touching until the next says more. */
  private held: Touch[] = [];
  private readonly changed = new Set<Touch>();

  constructor(private readonly handlers: Handlers) {}

  /** If `restarts`, the engine has forgotten what touched, and will report all that does. */
  beginStep(restarts: boolean): void {
    for (const touch of this.held) this.change(touch, -1);
    this.held = [];
    if (!restarts) return;
    this.byColliders.clear();
    for (const touch of this.byFixtures.values()) this.change(touch, -touch.count);
  }

  end(colliderA: number, colliderB: number): void {
    const key = keyOfPair(colliderA, colliderB);
    const touch = this.byColliders.get(key);
    if (touch) this.change(touch, -1);
    this.byColliders.delete(key);
  }

  begin(colliderA: number, colliderB: number, contact: Contact): void {
    this.byColliders.set(keyOfPair(colliderA, colliderB), this.arrive(contact, 1));
  }

  cross(contact: Contact): void {
    const touch = this.arrive(contact, Number(contact.touching));
    if (contact.touching) this.held.push(touch);
  }

  /** Posts the ends, then the begins, then the ends of what went right through a sensor. */
  finishStep(step: number): void {
    const { handlers } = this;
    const changed = [...this.changed].sort((a, b) => comparePairs(a.pair, b.pair));
    const postEnds = (): void => {
      for (const touch of changed) {
        if (!touch.hasBegun || touch.count > 0) continue;
        handlers.post("endContact", { step, ...touch.pair }, touch.pair.bodyA, touch.pair.bodyB);
        touch.hasBegun = false;
        this.byFixtures.delete(touch.key);
      }
    };
    const beginning = changed.filter(({ hasBegun }) => !hasBegun);
    postEnds();
    for (const touch of beginning) {
      const { pair } = touch;
      const arrivals = touch.arrivals.sort(compareContacts);
      const points = Object.freeze(arrivals.flatMap((contact) => contact.points.map(({ point }) => point)));
      handlers.post("beginContact", { step, ...pair, normal: arrivals[0].normal, points }, pair.bodyA, pair.bodyB);
      touch.hasBegun = true;
    }
    postEnds();
    for (const touch of changed) touch.arrivals.length = 0;
    this.changed.clear();
  }

  list(): OpenTouch[] {
    return [
      ...Array.from(this.byColliders, ([key, { pair }]) => ({ pair, key })),
      ...this.held.map(({ pair }) => ({ pair, key: HELD })),
    ];
  }

  /** Replaces all that it knows, and posts nothing. */
  load(touches: readonly OpenTouch[]): void {
    const { byFixtures, byColliders } = this;
    for (const touch of byFixtures.values()) touch.count = 0;
    this.byColliders = new Map();
    this.held = [];
    for (const { pair, key } of touches) {
      // After a rollback most are as they were.
      let touch = byColliders.get(key);
      if (
        touch?.pair.fixtureA !== pair.fixtureA ||
        touch.pair.fixtureB !== pair.fixtureB ||
        touch.pair.sensor !== pair.sensor
      )
        touch = Object.assign(this.touchOf(pair), { pair });
      touch.count++;
      touch.hasBegun = true;
      if (key === HELD) this.held.push(touch);
      else this.byColliders.set(key, touch);
    }
    for (const { key, count } of byFixtures.values()) if (count === 0) byFixtures.delete(key);
  }

  private touchOf(pair: FixturePair): Touch {
    const { id: a } = pair.fixtureA;
    const { id: b } = pair.fixtureB;
    const key = `${Math.min(a, b)} ${Math.max(a, b)} ${pair.sensor}`;
    const touch = this.byFixtures.get(key) ?? { key, pair: pairOf(pair), count: 0, hasBegun: false, arrivals: [] };
    this.byFixtures.set(key, touch);
    return touch;
  }

  private arrive(contact: Contact, gain: number): Touch {
    const touch = this.touchOf(contact);
    touch.arrivals.push(contact);
    this.change(touch, gain);
    return touch;
  }

  private change(touch: Touch, gain: number): void {
    touch.count += gain;
    this.changed.add(touch);
  }
}
