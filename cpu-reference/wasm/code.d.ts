declare module "virtual:hot-loops" {
  /** The module that `assembly/` compiles to, in hex. */
  const code: string;
  export default code;
}
