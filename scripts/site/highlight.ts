import { codeToHtml } from "shiki";

export const highlight = (code: string, lang: string): Promise<string> =>
  codeToHtml(code.trimEnd(), { lang, theme: "github-dark-default" });
