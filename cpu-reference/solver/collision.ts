import {
  COLLISION_ITERATIONS,
  COLLISION_TOLERANCE,
  MAX_BLOWS,
  MAX_EXPANSION,
  MIN_BLOCK_DETERMINANT,
} from "../../model/constants.ts";

/** A body in a collision. One that cannot yield has no inverse mass or inertia. */
export class Mover {
  inverseMass = 0;
  inverseInertia = 0;
  /** What the collision has added to its velocity. */
  x = 0;
  y = 0;
  spin = 0;
}

/** One direction in which a blow acts, as `RowField` describes it. */
export class BlowRow {
  armA = 0;
  armB = 0;
  /** Its speed before the collision, m/s. */
  start = 0;
  /** False for a point that is absent or does not touch. */
  isActive = false;
  /** N·s. */
  impulse = 0;
  least = 0;
  /** Zero while its impulse is not to change, kg. */
  mass = 0;
}

/** A contact in a collision. */
export class Blow {
  normalX = 0;
  normalY = 0;
  friction = 0;
  restitution = 0;
  /** The two points' rows, then the tangent's. */
  readonly rows = [new BlowRow(), new BlowRow(), new BlowRow()];

  constructor(
    public a: Mover,
    public b: Mover,
  ) {}
}

const TANGENT = 2;

/**
 * Solves the contacts that strike at one instant, with friction and Poisson's restitution.
 *
 * Compression finds the impulses P that stop them all. Expansion adds x e P at each point that came faster than the
 * threshold, while friction and the other points follow. With U = Σ P · approach and R = Σ P · speed after compression,
 * x = (U - R) / (U + R). That is 1 if compression has converged, and otherwise makes an elastic blow keep its energy
 * all the same. Friction can still add energy, and then the impulses are scaled down until it does not.
 */
export class Collision {
  /** The first stands for all that cannot yield. */
  readonly movers = Array.from({ length: MAX_BLOWS + 2 }, () => new Mover());
  readonly blows = Array.from({ length: MAX_BLOWS }, () => new Blow(this.movers[0], this.movers[0]));
  count = 0;
  /** Slower points do not bounce, m/s. */
  threshold = 0;
  private tolerance = 0;
  /** What `measure` found, m/s; and what `apply` adds, N·s. As members, they need no boxes. */
  private speed = 0;
  private change = 0;

  /** Leaves each row's impulse, and each mover's change of velocity. */
  solve(): void {
    const { blows, count } = this;
    let fastest = 0;
    for (let i = 0; i < count; i++) {
      const { a, b, rows } = blows[i];
      a.x = a.y = a.spin = b.x = b.y = b.spin = 0;
      for (let k = 0; k <= TANGENT; k++) {
        const row = rows[k];
        const response = a.inverseInertia * row.armA * row.armA + b.inverseInertia * row.armB * row.armB;
        row.mass = row.isActive ? 1 / (a.inverseMass + b.inverseMass + response) : 0;
        row.impulse = row.least = 0;
        if (row.isActive && k < TANGENT) fastest = Math.max(fastest, -row.start);
      }
    }
    this.tolerance = COLLISION_TOLERANCE * fastest;
    this.iterate();
    this.expand();
    this.iterate();
    this.capEnergy();
  }

  private expand(): void {
    const { blows, count } = this;
    let before = 0;
    let after = 0;
    for (let i = 0; i < count; i++) {
      for (let k = 0; k < TANGENT; k++) {
        const row = blows[i].rows[k];
        this.measure(blows[i], k);
        before -= row.impulse * row.start;
        after += row.impulse * this.speed;
      }
    }
    const scale =
      before - after < MAX_EXPANSION * (before + after) ? (before - after) / (before + after) : MAX_EXPANSION;
    for (let i = 0; i < count; i++) {
      const blow = blows[i];
      for (let k = 0; k < TANGENT; k++) {
        const row = blow.rows[k];
        if (blow.restitution > 0 && -row.start > this.threshold) {
          this.change = Math.max(scale, 0) * blow.restitution * row.impulse;
          this.apply(blow, k);
          row.mass = 0;
        }
        row.least = row.impulse;
      }
    }
  }

  /** The impulses J do the work J · (s₀ + s₁) / 2. Scaled by -2 J · s₀ / J · (s₁ - s₀), they do none. */
  private capEnergy(): void {
    const { blows, count } = this;
    let before = 0;
    let after = 0;
    for (let i = 0; i < count; i++) {
      if (blows[i].restitution > 1) return;
      for (let k = 0; k <= TANGENT; k++) {
        const row = blows[i].rows[k];
        this.measure(blows[i], k);
        before += row.impulse * row.start;
        after += row.impulse * this.speed;
      }
    }
    if (!(before + after > 0)) return;
    const excess = before < 0 ? (before + after) / (after - before) : 1;
    for (let i = 0; i < count; i++) {
      for (let k = 0; k <= TANGENT; k++) {
        this.change = -excess * blows[i].rows[k].impulse;
        this.apply(blows[i], k);
      }
    }
  }

  /** Gauss-Seidel, until no speed changes by more than the tolerance. Two points are solved together. */
  private iterate(): void {
    for (let iteration = 0, isDone = false; iteration < COLLISION_ITERATIONS && !isDone; iteration++) {
      isDone = true;
      for (let i = 0; i < this.count; i++) {
        const blow = this.blows[i];
        const { a, b, rows } = blow;
        const first = rows[0];
        const second = rows[1];
        this.measure(blow, 0);
        const alone1 = -first.mass * this.speed;
        this.measure(blow, 1);
        const alone2 = -second.mass * this.speed;
        const shared =
          a.inverseMass +
          b.inverseMass +
          a.inverseInertia * first.armA * second.armA +
          b.inverseInertia * first.armB * second.armB;
        const determinant = 1 - first.mass * shared * second.mass * shared;
        const guess =
          determinant > MIN_BLOCK_DETERMINANT
            ? Math.max((alone1 - first.mass * shared * alone2) / determinant, first.least - first.impulse)
            : 0;
        const change2 = Math.max(alone2 - second.mass * shared * guess, second.least - second.impulse);
        const change1 = Math.max(alone1 - first.mass * shared * change2, first.least - first.impulse);
        this.change = change1;
        this.apply(blow, 0);
        this.change = change2;
        this.apply(blow, 1);

        const { impulse, mass } = rows[TANGENT];
        const grip = blow.friction * (first.impulse + second.impulse);
        this.measure(blow, TANGENT);
        this.change = Math.max(-grip, Math.min(grip, impulse - mass * this.speed)) - impulse;
        this.apply(blow, TANGENT);
        isDone &&=
          Math.abs(change1) <= this.tolerance * first.mass &&
          Math.abs(change2) <= this.tolerance * second.mass &&
          Math.abs(this.change) <= this.tolerance * mass;
      }
    }
  }

  private measure({ a, b, rows, normalX, normalY }: Blow, k: number): void {
    const x = b.x - a.x;
    const y = b.y - a.y;
    const linear = k === TANGENT ? normalX * y - normalY * x : normalX * x + normalY * y;
    this.speed = rows[k].start + linear + rows[k].armB * b.spin - rows[k].armA * a.spin;
  }

  private apply({ a, b, rows, normalX, normalY }: Blow, k: number): void {
    const { change } = this;
    const x = change * (k === TANGENT ? -normalY : normalX);
    const y = change * (k === TANGENT ? normalX : normalY);
    rows[k].impulse += change;
    a.x -= a.inverseMass * x;
    a.y -= a.inverseMass * y;
    a.spin -= a.inverseInertia * rows[k].armA * change;
    b.x += b.inverseMass * x;
    b.y += b.inverseMass * y;
    b.spin += b.inverseInertia * rows[k].armB * change;
  }
}
