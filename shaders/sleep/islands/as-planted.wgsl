// For the kernels that follow `plant`, which has decided whether all bodies are searched.

#import "../../model/body-states.wgsl"
#import "./searched.wgsl"

fn searchesAll() -> bool {
  return markOf(WHOLE_AT) == plan.tick;
}
