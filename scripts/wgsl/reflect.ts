// Measures WGSL's buffers and structs.

import { ArrayInfo, StructInfo, type TypeInfo, WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";
import type { Struct, Structs } from "../../shaders/shader.ts";
import { bodyOf, resourcesOf } from "./source.ts";

/** Only declarations are reflected: wgsl_reflect cannot parse every statement that WGSL allows. */
export function reflect(files: string[]): WgslReflect {
  const resources = resourcesOf(files).map((line, i) => `@group(0) @binding(${i}) ${line}`);
  const code = [...resources, ...files.map(bodyOf)].join("\n");
  return new WgslReflect(code.replace(/^(@(compute|vertex|fragment).*\n)?fn [^]*?^}/gm, ""));
}

function strideOf(type: TypeInfo): number {
  if (type instanceof ArrayInfo) return type.stride;
  const last = type instanceof StructInfo ? type.members.at(-1)?.type : undefined;
  return last instanceof ArrayInfo && last.count === 0 ? last.stride : type.size;
}

export function bindingsOf(reflection: WgslReflect): [name: string, stride: number][] {
  return (reflection.getBindGroups()[0] ?? []).map(({ name, type }) => [name, strideOf(type)]);
}

function membersOf(struct: StructInfo, prefix = "", base = 0): { name: string; offset: number; type: TypeInfo }[] {
  return struct.members.flatMap(({ name, offset, type }) =>
    type instanceof StructInfo
      ? membersOf(type, `${prefix}${name}.`, base + offset)
      : { name: prefix + name, offset: base + offset, type },
  );
}

export function structsOf(reflection: WgslReflect): Structs {
  const entries = reflection.structs.map((struct): [string, Struct] => {
    const members = membersOf(struct);
    const offsets = Object.fromEntries(members.map(({ name, offset }) => [name, offset]));
    const integers = members.filter(({ type }) => /^([iu]32|vec[234][iu])$/.test(type.name)).map(({ name }) => name);
    return [struct.name, { size: struct.size, offsets, integers }];
  });
  return Object.fromEntries(entries);
}
