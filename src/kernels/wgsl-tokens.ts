/** The breaks that WGSL counts lines by. */
export const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

export interface Token {
  readonly text: string;
  /** Where it starts in the source. */
  readonly offset: number;
}

/** The start of a comment, a word or number, an operator of several characters, or any other character. */
const TOKEN =
  /\/\/[^\n\v\f\r\u0085\u2028\u2029]*|\/\*|\p{XID_Continue}+|\+\+|--|&&|(?:<<|>>|[-+*/%&|^=!<>])=|[^\s\u0085\u200e\u200f]/gu;

/** Where a block comment ends, which is open at `start`. They nest. */
function commentEnd(wgsl: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  for (let depth = 1, mark; (mark = marks.exec(wgsl));)
    if ((depth += mark[0] === "/*" ? 1 : -1) === 0) return marks.lastIndex;
  return wgsl.length;
}

/** The tokens of some WGSL, without its comments. A number may come in several. */
export function tokensOf(wgsl: string): Token[] {
  const tokens: Token[] = [];
  const pattern = new RegExp(TOKEN);
  for (let match; (match = pattern.exec(wgsl));) {
    const [text] = match;
    if (text === "/*") pattern.lastIndex = commentEnd(wgsl, pattern.lastIndex);
    else if (!text.startsWith("//")) tokens.push({ text, offset: match.index });
  }
  return tokens;
}
