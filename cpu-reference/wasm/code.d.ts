declare module "virtual:hot-loops/*" {
  /** The module that a file of `assembly/` compiles to, in hex. */
  const code: string;
  export default code;
}
