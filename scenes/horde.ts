// A game seen from above, whose rules for enemies and shots are all kernels. The host moves only the hero.

import { type Body, capsule, circle, type Vec2, type World } from "scree2d";
import { seededRandom } from "./random.ts";

/** The frames of the attribute `look`. Each kind of enemy has a run of `Poses`, from `FirstEnemy` on. */
export const Look = { Hero: 0, Blades: 1, Shot: 2, Grass: 3, Bones: 4, FirstEnemy: 5 } as const;
/** Poses 0 and 1 are the two steps of a walk. */
export const Pose = { Hurt: 2, Dying: 3, Count: 4 } as const;

/** Slimes, bats and ogres. `share` is of the horde, `speed` is in m/s, and `swirl` is the part of it that goes around. */
export const KINDS = [
  { share: 0.72, radius: 0.3, hp: 2, speed: 2.2, swirl: 0 },
  { share: 0.25, radius: 0.25, hp: 1, speed: 3.4, swirl: 0.9 },
  { share: 0.03, radius: 0.55, hp: 12, speed: 1.7, swirl: -0.3 },
] as const;
export const HERO_RADIUS = 0.7;
export const BLADES = { count: 3, from: 1.3, to: 3, radius: 0.16 } as const;
export const SHOT_RADIUS = 0.3;
/** A shock wave leaves the hero every `period` steps, at `speed` m a step, and ends at `reach` m. */
export const WAVE = { period: 420, speed: 0.35, reach: 14 } as const;
/** The hero stays this near the origin, m. */
export const ARENA_RADIUS = 45;

const HERO_SPEED = 5;
const MOST_SHOTS = 12;
const SHOT_SPEED = 13;
/** Beyond the largest horde along x and y, m. */
const OFFSTAGE = 300;
/** Steps: of a shot's flight, and for which a blow stuns. */
const SHOT_STEPS = 60;
const STUN_STEPS = 10;
/** The ground that each enemy starts with, m², and the radius of the clearing in their midst, m. */
const ROOM = 1.1;
const CLEARING = 7;
/** An enemy stops pushing as its load nears this many N for each kg, or the middle of a large horde would be crushed. */
const COMFORT = 40;
/** At most this many of the dead are replaced in a step, which bounds its upload. */
const MOST_RECRUITS = 24;
/** The `look` of an enemy that its kernel has not yet seen. */
const UNBORN = 0xffff;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const [SCENERY, HERO, WEAPON, FIRST_KIND] = [1, 2, 4, 8];
const ENEMIES = FIRST_KIND * (2 ** KINDS.length - 1);
const ORIGIN = { x: 0, y: 0 };
const SHAPES = KINDS.map(({ radius }) => circle(radius));

export const HORDE_OPTIONS = { gravity: ORIGIN, allowSleep: false, readBack: false, substeps: 4 } as const;

export interface Horde {
  readonly hero: Body;
  readonly kills: number;
  /** From 1 up. Its fraction is the way to the next, and each brings another shot and faster blades. */
  readonly level: number;
  /** There is none while its radius is negative. */
  readonly wave: { readonly center: Vec2; readonly radius: number };
}

function addAttributes(world: World) {
  return {
    hp: world.createAttribute("hp", { type: "i32" }),
    stun: world.createAttribute("stun", { type: "i32" }),
    look: world.createAttribute("look", { type: "u32", initial: UNBORN }),
  };
}
type Attributes = ReturnType<typeof addAttributes>;

/** Places an enemy if it is a recruit, and then has it chase, suffer the wave, die and choose its frame. */
function createMind(world: World, { hp, stun, look }: Attributes, kind: number, rim: number) {
  const { hp: fullHp, speed, swirl } = KINDS[kind];
  const firstLook = Look.FirstEnemy + Pose.Count * kind;
  return world.createKernel({
    mask: FIRST_KIND << kind,
    attributes: [hp, stun, look],
    params: { hero: ORIGIN, waveCenter: ORIGIN, waveRadius: -1, rim, fullHp, speed, swirl, firstLook },
    counters: ["kills"],
    wgsl: `fn each() {
      if body.look == ${UNBORN} {
        body.hp = i32(params.fullHp);
        let bearing = 6.2832 * random();
        if time.step > 1 { body.position = params.hero + (params.rim + 4 * random()) * vec2f(cos(bearing), sin(bearing)); }
      }
      let toward = (params.hero - body.position) / (distance(params.hero, body.position) + 0.01);
      let wanted = params.speed * (toward + params.swirl * vec2f(toward.y, -toward.x));
      let urge = select(saturate(1 - body.load / (${COMFORT} * body.mass)), 0, body.stun > 0);
      body.force += 3 * body.mass * (urge * wanted - body.velocity);

      let fromWave = distance(body.position, params.waveCenter);
      if body.stun == 0 && abs(fromWave - params.waveRadius) < ${WAVE.speed} {
        body.velocity += 9 * (body.position - params.waveCenter) / (fromWave + 0.01);
        body.hp -= 1;
        body.stun = ${STUN_STEPS};
      }

      var pose = ((time.step + 7 * body.index) / 10) % 2;
      if body.stun > 0 { pose = select(${Pose.Dying}u, ${Pose.Hurt}u, body.hp > 0); }
      body.look = u32(params.firstLook) + pose;
      body.stun = clamp(body.stun - 1, 0, ${STUN_STEPS});
      body.destroy = body.hp <= 0 && body.stun == 0;
      if body.destroy { count_kills(1); }
    }`,
    js({ body, params, time, count, random }) {
      const { position, velocity, force, mass } = body;
      const { hero, waveCenter } = params;
      if (body.look === UNBORN) {
        body.hp = fullHp;
        const [bearing, away] = [2 * Math.PI * random(), rim + 4 * random()];
        if (time.step > 1) position.x = hero.x + away * Math.cos(bearing);
        if (time.step > 1) position.y = hero.y + away * Math.sin(bearing);
      }
      const [dx, dy] = [hero.x - position.x, hero.y - position.y];
      const urge = body.stun > 0 ? 0 : Math.max(0, 1 - body.load / (COMFORT * mass));
      const gain = (urge * speed) / (Math.hypot(dx, dy) + 0.01);
      force.x += 3 * mass * (gain * (dx + swirl * dy) - velocity.x);
      force.y += 3 * mass * (gain * (dy - swirl * dx) - velocity.y);

      const fromWave = Math.hypot(position.x - waveCenter.x, position.y - waveCenter.y);
      if (body.stun === 0 && Math.abs(fromWave - params.waveRadius) < WAVE.speed) {
        velocity.x += (9 * (position.x - waveCenter.x)) / (fromWave + 0.01);
        velocity.y += (9 * (position.y - waveCenter.y)) / (fromWave + 0.01);
        body.hp -= 1;
        body.stun = STUN_STEPS;
      }

      const stride = Math.floor((time.step + 7 * body.index) / 10) % 2;
      body.look = firstLook + (body.stun === 0 ? stride : body.hp > 0 ? Pose.Hurt : Pose.Dying);
      body.stun = Math.max(0, Math.min(body.stun - 1, STUN_STEPS));
      body.destroy = body.hp <= 0 && body.stun === 0;
      if (body.destroy) count.kills(1);
    },
  });
}

/** The shots are made once. Each leaves the hero again when its turn comes, or waits offstage if the level is too low. */
function createGun(world: World, firstShot: number) {
  return world.createKernel({
    mask: WEAPON,
    params: { hero: ORIGIN, shots: 0 },
    wgsl: `fn each() {
      let shot = i32(body.index) - ${firstShot};
      if shot < 0 || (i32(time.step) + 23 * shot) % ${SHOT_STEPS} != 0 { return; }
      body.angle = 0.04 * f32(time.step % 10000) + 2.4 * f32(shot);
      body.velocity = ${SHOT_SPEED} * vec2f(cos(body.angle), sin(body.angle));
      body.position = select(vec2f(${OFFSTAGE}), params.hero, f32(shot) < params.shots);
    }`,
    js({ body, params, time }) {
      const shot = body.index - firstShot;
      if (shot < 0 || (time.step + 23 * shot) % SHOT_STEPS !== 0) return;
      body.angle = 0.04 * (time.step % 10_000) + 2.4 * shot;
      body.velocity = { x: SHOT_SPEED * Math.cos(body.angle), y: SHOT_SPEED * Math.sin(body.angle) };
      body.position = shot < params.shots ? { ...params.hero } : { x: OFFSTAGE, y: OFFSTAGE };
    },
  });
}

/** The weapons are older than every enemy, so the enemy is B. */
function createWounds(world: World, { hp, stun }: Attributes) {
  return world.createContactKernel({
    stage: "postSolve",
    mask: WEAPON,
    attributes: [hp, stun],
    wgsl: `fn each() {
      if bodyB.stun > 0 { return; }
      add_hp(bodyB.index, -2);
      add_stun(bodyB.index, ${STUN_STEPS});
    }`,
    js({ bodyB, add }) {
      if (bodyB.stun > 0) return;
      add.hp(bodyB.index, -2);
      add.stun(bodyB.index, STUN_STEPS);
    },
  });
}

/** Sprites lie in the order of their bodies, so the ground comes first. It touches nothing. */
function addGround(world: World, { look }: Attributes): void {
  const random = seededRandom(1);
  const positions = Array.from({ length: 1200 }, () => 1.5 * ARENA_RADIUS * random(-1, 1));
  const filter = { category: SCENERY, mask: 0 };
  const { indices } = world.createBodies({ type: "static", positions, shape: circle(0.6), filter });
  look.set(
    indices.map((_, i) => (i % 5 ? Look.Grass : Look.Bones)),
    indices,
  );
}

function addHero(world: World, { look }: Attributes) {
  const filter = { category: WEAPON, mask: ENEMIES };
  const blades = world.createBody({ type: "kinematic" });
  for (let i = 0; i < BLADES.count; i++) {
    const angle = (2 * Math.PI * i) / BLADES.count;
    const [from, to] = [BLADES.from, BLADES.to].map((r) => ({ x: r * Math.cos(angle), y: r * Math.sin(angle) }));
    blades.createFixture({ shape: capsule(from, to, BLADES.radius), filter, friction: 0, reportContacts: false });
  }
  const shots = world.createBodies({
    positions: new Float32Array(2 * MOST_SHOTS).fill(OFFSTAGE),
    shape: circle(SHOT_RADIUS),
    mass: 20,
    fixedRotation: true,
    friction: 0,
    filter,
  });
  const hero = world.createBody({
    type: "kinematic",
    shape: circle(HERO_RADIUS),
    filter: { category: HERO, mask: ENEMIES },
    reportContacts: false,
  });
  look.set([Look.Blades, Look.Hero], [blades.index, hero.index]);
  look.set(Look.Shot, shots.indices);
  return { hero, blades, firstShot: shots.indices[0] };
}

function addEnemies(world: World, kind: number, positions: ArrayLike<number>): void {
  const filter = { category: FIRST_KIND << kind };
  world.createBodies({ positions, shape: SHAPES[kind], filter, friction: 0, fixedRotation: true });
}

/** Lays the enemies out like a sunflower's seeds, and returns the radius of that. */
function addSunflower(world: World, count: number): number {
  const random = seededRandom(2);
  const radiusAt = (i: number): number => Math.sqrt(CLEARING ** 2 + (i * ROOM) / Math.PI);
  const positions = KINDS.map((): number[] => []);
  for (let i = 0; i < count; i++) {
    let share = random();
    const kind = KINDS.findIndex((each) => (share -= each.share) < 0);
    positions.at(kind)!.push(radiusAt(i) * Math.cos(i * GOLDEN_ANGLE), radiusAt(i) * Math.sin(i * GOLDEN_ANGLE));
  }
  positions.forEach((list, kind) => addEnemies(world, kind, list));
  return radiusAt(count);
}

/** A velocity along `steering`, or with none along a loop, that keeps the hero in the arena. */
function heroVelocity({ x, y }: Vec2, steering: Vec2, seconds: number): Vec2 {
  let heading = steering;
  if (Math.hypot(x, y) > ARENA_RADIUS) heading = { x: -x, y: -y };
  else if (heading.x === 0 && heading.y === 0)
    heading = { x: 9 * Math.sin(0.23 * seconds) - x, y: 5 * Math.sin(0.4 * seconds) - y };
  const gain = HERO_SPEED / Math.max(1, Math.hypot(heading.x, heading.y));
  return { x: gain * heading.x, y: gain * heading.y };
}

/** Fills a new world that has `HORDE_OPTIONS`. Each enemy that dies is replaced, at the rim. */
export async function createHorde(world: World, count: number, steering = (): Vec2 => ORIGIN): Promise<Horde> {
  const attributes = addAttributes(world);
  addGround(world, attributes);
  const { hero, blades, firstShot } = addHero(world, attributes);
  const rim = addSunflower(world, count);
  const minds = await Promise.all(KINDS.map((_, kind) => createMind(world, attributes, kind, rim)));
  const [gun] = await Promise.all([createGun(world, firstShot), createWounds(world, attributes)]);
  world.track([hero]);

  const horde = { hero, kills: 0, level: 1, wave: { center: ORIGIN, radius: -1 } };
  const replaced = KINDS.map(() => 0);
  const nowhere = new Float32Array(2 * MOST_RECRUITS);
  world.on("beforeStep", ({ step, dt }) => {
    const { position } = hero;
    horde.kills = minds.reduce((sum, { counters }) => sum + counters.kills, 0);
    horde.level = 1 + Math.sqrt(horde.kills / 60);
    hero.linearVelocity = blades.linearVelocity = heroVelocity(position, steering(), step * dt);
    blades.angularVelocity = -Math.min(3 + 0.4 * horde.level, 7);
    gun.params = { hero: position, shots: Math.floor(horde.level) + 1 };

    const radius = WAVE.speed * (step % WAVE.period);
    const isOut = step >= WAVE.period && radius < WAVE.reach;
    horde.wave = { center: radius === 0 ? position : horde.wave.center, radius: isOut ? radius : -1 };
    for (const mind of minds)
      mind.params = { hero: position, waveCenter: horde.wave.center, waveRadius: horde.wave.radius };

    const kind = step % KINDS.length;
    const recruits = Math.min(minds[kind].counters.kills - replaced[kind], MOST_RECRUITS);
    if (recruits > 0) addEnemies(world, kind, nowhere.subarray(0, 2 * recruits));
    replaced[kind] += recruits;
  });
  return horde;
}
