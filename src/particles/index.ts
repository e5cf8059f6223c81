export type {
  Behavior,
  Particle,
  ParticleEvents,
  ParticleGpu,
  ParticleGroup,
  ParticleGroupOptions,
  ParticleHit,
  ParticleOptions,
  ParticleSystem,
  ParticleSystemOptions,
} from "./api.ts";
export { createParticleSystem, getParticleSystems } from "./create-system.ts";
