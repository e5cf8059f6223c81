// What the linker in scripts/wgsl/ makes of a .wgsl file.

declare module "*.wgsl" {
  const shader: import("./shader.ts").Shader;
  export default shader;
}

declare module "*.wgsl?structs" {
  const structs: import("./shader.ts").Structs;
  export default structs;
}

declare module "*.wgsl?source" {
  const source: string;
  export default source;
}
