// What the engine uses of Dawn. The package is optional and large, so a build does without it.
declare module "webgpu" {
  export function create(options: string[]): GPU;
}
