import type { Attribute } from "../api/attributes.ts";
import type { Registry } from "../world/registry.ts";

/** Gives Canvas 2D an attribute's values. Those of a GPU world are the latest that have arrived. */
export class AttributeReader {
  private attribute: Attribute | undefined;
  private latest: ArrayLike<number> | undefined;
  private isReading = false;

  constructor(private readonly registry: Registry) {}

  valuesOf(attribute: Attribute | undefined): ArrayLike<number> | undefined {
    const { attributes, backend } = this.registry;
    if (attribute !== this.attribute) [this.attribute, this.latest, this.isReading] = [attribute, undefined, false];
    if (!attribute || attribute.destroyed) return undefined;
    if (backend.kind === "cpu") return attributes.columnOf(attribute, "render").values;
    if (!this.isReading) void this.read(attribute);
    return this.latest;
  }

  private async read(attribute: Attribute): Promise<void> {
    this.isReading = true;
    // A read fails if the attribute or its world has ended, or the device has failed, which the next step throws.
    const values = await attribute.read().catch(() => undefined);
    if (attribute === this.attribute) [this.latest, this.isReading] = [values ?? this.latest, false];
  }
}
