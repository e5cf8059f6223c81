import type { WorldOptions } from "../api/world.ts";
import type { Aabb } from "../geometry/api.ts";
import { vector } from "../input/checks.ts";
import { ScreeError } from "../input/error.ts";
import { frozen, frozenVec2, type Vec2 } from "../input/vec2.ts";
import { worldChecks, type WorldSettings } from "../stores/option-checks.ts";
import { QueryingWorld } from "./queries.ts";
import type { Registry } from "./registry.ts";
import type { Stepper } from "./stepper.ts";

/** Those that the next step takes as they are. */
const PLAIN = [
  "timeStep",
  "substeps",
  "continuous",
  "hitThreshold",
  "restitutionThreshold",
  "maxSpeed",
  "autoClearForces",
] as const;

interface Lasting {
  readonly backend: "gpu" | "cpu";
  readonly device: GPUDevice | undefined;
  readonly unitsPerMeter: number;
  readonly trackContacts: boolean;
  readonly profile: boolean;
  readonly capacity: WorldOptions["capacity"];
}

const LASTING: readonly (keyof Lasting)[] = [
  "backend",
  "device",
  "unitsPerMeter",
  "trackContacts",
  "profile",
  "capacity",
];

// oxlint-disable-next-line no-unsafe-declaration-merging -- the accessors are defined from the lists, below
export interface WorldProperties extends Required<Pick<WorldOptions, (typeof PLAIN)[number]>>, Lasting {}

/** A world's options, to read and write. */
// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- Its static block adds the interface's members.
export class WorldProperties extends QueryingWorld {
  static {
    for (const key of PLAIN) {
      Object.defineProperty(this.prototype, key, {
        configurable: true,
        get(this: WorldProperties) {
          return this.#stepper.settings[key];
        },
        set(this: WorldProperties, value: unknown) {
          Object.assign(this.#stepper.settings, { [key]: this.#checked(key, value) });
        },
      });
    }
    for (const key of LASTING) {
      Object.defineProperty(this.prototype, key, {
        configurable: true,
        get(this: WorldProperties) {
          return this.#lasting[key];
        },
        set(this: WorldProperties, value: unknown) {
          if (value === this.#lasting[key]) return;
          throw new ScreeError("invalid-argument", `world.${key} cannot change. Give it when you create the world.`);
        },
      });
    }
  }

  readonly #registry: Registry;
  readonly #stepper: Stepper;
  /** The back end reads these too. */
  readonly #given: WorldSettings;
  readonly #lasting: Lasting;

  constructor(registry: Registry, stepper: Stepper, given: WorldSettings) {
    super(registry);
    const { backend, model, contacts } = registry;
    this.#registry = registry;
    this.#stepper = stepper;
    this.#given = given;
    this.#lasting = {
      backend: backend.kind,
      device: backend.kind === "gpu" ? backend.channel.device : undefined,
      unitsPerMeter: model.unit,
      trackContacts: contacts.isTracked,
      profile: given.profile ?? false,
      capacity: given.capacity && Object.freeze(given.capacity),
    };
  }

  get gravity(): Vec2 {
    return frozenVec2(this.#stepper.settings.gravityX, this.#stepper.settings.gravityY);
  }

  set gravity(value: Vec2) {
    this.#registry.assertOpen("world.gravity");
    const { x, y } = vector(value, "world.gravity");
    const { settings } = this.#stepper;
    if (x !== settings.gravityX || y !== settings.gravityY) this.#registry.model.wakesAll = true;
    settings.gravityX = x;
    settings.gravityY = y;
  }

  get allowSleep(): boolean {
    return this.#stepper.settings.allowSleep;
  }

  set allowSleep(value: boolean) {
    const { model, bodies } = this.#registry;
    if (!this.#checked("allowSleep", value) && this.allowSleep) model.wakesAll = true;
    this.#stepper.settings.allowSleep = bodies.allowsSleep = value;
  }

  get bounds(): Aabb | undefined {
    const { bounds } = this.#stepper.settings;
    return bounds && Object.freeze({ min: frozen(bounds.min), max: frozen(bounds.max) });
  }

  /** Only an awake body can leave, so bounds that have shrunk wake all. */
  set bounds(value: Aabb | undefined) {
    this.#registry.assertOpen("world.bounds");
    const { settings } = this.#stepper;
    const [former, bounds] = [settings.bounds, value === undefined ? value : worldChecks.bounds(value, "world.bounds")];
    const hasShrunk = (axis: "x" | "y"): boolean =>
      !former || bounds!.min[axis] > former.min[axis] || bounds!.max[axis] < former.max[axis];
    if (bounds && (hasShrunk("x") || hasShrunk("y"))) this.#registry.model.wakesAll = true;
    settings.bounds = bounds;
  }

  get readBack(): boolean {
    return this.#given.readBack ?? true;
  }

  set readBack(value: boolean) {
    this.#given.readBack = this.#checked("readBack", value) as boolean;
  }

  #checked(key: keyof typeof worldChecks, value: unknown): unknown {
    this.#registry.assertOpen(`world.${key}`);
    return worldChecks[key](value, `world.${key}`);
  }
}
