// WebGPU's flag values. Node has no GPUBufferUsage global, and the engine installs none.

export const enum Usage {
  MapRead = 0x1,
  CopySource = 0x4,
  CopyTarget = 0x8,
  Vertex = 0x20,
  Uniform = 0x40,
  Storage = 0x80,
  QueryResolve = 0x200,
}

export const COMPUTE_STAGE = 0x4;
export const MAP_READ = 0x1;
