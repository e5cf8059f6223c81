// The kernels of a world that may sleep.

export { default as wakeByContacts } from "../../shaders/sleep/wake/contacts.wgsl";
export { default as wakeIslands } from "../../shaders/sleep/wake/islands.wgsl";
export { default as plantIslands } from "../../shaders/sleep/islands/plant.wgsl";
export { default as joinIslands } from "../../shaders/sleep/islands/join.wgsl";
export { default as markIslands } from "../../shaders/sleep/islands/mark.wgsl";
export { default as sleepIslands } from "../../shaders/sleep/islands/sleep.wgsl";
