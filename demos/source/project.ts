/** A whole program, as the site's build makes it of a scene or an integration. */
export interface Project {
  readonly name: string;
  /** `html` is the text, highlighted. */
  readonly files: readonly { readonly name: string; readonly text: string; readonly html: string }[];
}
