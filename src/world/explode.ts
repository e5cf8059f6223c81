import { EXPLODE, EXPLODE_BY_WIDTH } from "../../model/constants.ts";
import { invalid, positive, real, vector } from "../input/checks.ts";
import { options } from "../input/options.ts";
import { bits } from "../stores/option-checks.ts";
import type { Registry } from "./registry.ts";

const NAME = "explode: options";
const explosionOptions = options({
  position: vector,
  radius: positive,
  impulse: real,
  impulsePerLength: real,
  mask: bits,
});

export function explode(registry: Registry, explosion: unknown): void {
  const { position, radius, impulse, impulsePerLength, mask = -1 } = explosionOptions(explosion, NAME);
  const reach = { position: vector(position, `${NAME}.position`), radius: positive(radius, `${NAME}.radius`), mask };
  if (impulsePerLength === undefined)
    return registry.editWorld("explode", { kind: EXPLODE, ...reach, impulse: real(impulse, `${NAME}.impulse`) });
  if (impulse !== undefined) throw invalid(`${NAME}.impulse`, impulse, "either that or impulsePerLength");
  const { model, backend, fixtures } = registry;
  registry.assertWhole("explode");
  model.noteEdit();
  backend.blast({ ...reach, impulse: impulsePerLength }, (body) =>
    fixtures.ofBody(body).map((slot) => fixtures.collidersOf(slot)),
  );
  for (const plugin of registry.plugins.list)
    plugin.editWorld({ kind: EXPLODE_BY_WIDTH, ...reach, impulse: impulsePerLength });
}
