declare module "virtual:hot-loops" {
  /** The module that `assembly/` compiles to, with a character for each byte. */
  const code: string;
  export default code;
}
