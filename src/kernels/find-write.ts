// Finds a write to a read-only member in a program's WGSL. The compiler cannot, since `body` and the rest are private
// variables: that is what lets any function of the program see them.

import type { Stage } from "../../model/kernel.ts";
import { isReadOnly } from "./read-only.ts";
import { type Token, tokensOf } from "./wgsl-tokens.ts";

export interface Write {
  /** What is written, as the manual has it. */
  readonly path: string;
  /** In the source. */
  readonly offset: number;
}

/** What an expression refers to: a name of the module, and members of that. */
interface Place {
  readonly path: readonly string[];
  /** Present if it lies in a `var` that began as a copy. A write to that is lost only once it is assigned back. */
  readonly copy?: { write?: Write };
}

/** For each local name, the place that it points to or is a copy of, if any. */
type Scope = Map<string, Place | undefined>;

const ASSIGNMENT = /^(?:<<|>>|[-+*/%&|^])?=$/;
const nestingOf = (text: string): number => Number("([{".includes(text)) - Number(")]}".includes(text));

/** The WGSL has compiled, so it has no recursion, and what is written through a `let` or a parameter is a pointer. */
class WriteFinder {
  found: Write | undefined;
  private readonly texts: readonly string[];
  private readonly functions = new Map<string, { readonly parameters: string[]; readonly start: number }>();
  /** The functions that have been looked through, each with what its parameters pointed to. */
  private readonly seen = new Set<string>();

  constructor(
    private readonly tokens: readonly Token[],
    private readonly stage: Stage,
  ) {
    const texts = (this.texts = tokens.map(({ text }) => text));
    texts.forEach((text, at) => {
      if (text !== "fn") return;
      const end = this.closerOf(at + 2);
      const parameters = texts.slice(at + 3, end).filter((_, i) => texts[at + 4 + i] === ":");
      this.functions.set(texts[at + 1], { parameters, start: texts.indexOf("{", end) });
    });
    for (const name of this.functions.keys()) this.search(name, []);
  }

  /** Looks through a function, whose parameters point to these places. */
  private search(name: string, given: readonly (Place | undefined)[]): void {
    const { texts } = this;
    const { parameters, start } = this.functions.get(name)!;
    const key = [name, ...parameters.map((_, i) => given[i]?.path.join("."))].join();
    if (this.seen.has(key)) return;
    this.seen.add(key);

    const scopes: Scope[] = [new Map(parameters.map((parameter, i) => [parameter, given[i]]))];
    /** The keyword of a declaration that has yet to end. Its name counts only from then on. */
    let declaration = -1;
    /** A `for` has one scope for its header and its body. */
    let isInFor = false;
    for (let at = start + 1; scopes.length > 0 && at < texts.length; at++) {
      const text = texts[at];
      if (/^[{};]$/.test(texts[at - 1]) || texts[at - 2] === "for") this.checkStatement(at, scopes);
      if (text === "for" || (text === "{" && !isInFor)) scopes.push(new Map());
      if (text === "for" || text === "{") isInFor = text === "for";
      if (text === "}") scopes.pop();
      if (text === "let" || text === "var" || text === "const") declaration = at;
      if (text === ";" && declaration >= 0) this.declare(declaration, at, scopes);
      if (text === ";") declaration = -1;
      if (texts[at + 1] === "(" && this.functions.has(text)) this.search(text, this.argumentsAt(at + 1, scopes));
    }
  }

  private checkStatement(at: number, scopes: readonly Scope[]): void {
    const { texts } = this;
    const { place, end } = this.referenceAt(at, scopes);
    if (!place || !(ASSIGNMENT.test(texts[end]) || texts[end] === "++" || texts[end] === "--")) return;
    const { path, copy } = place;
    const source = this.referenceAt(end + 1, scopes).place;
    // All of `body`, say, is assigned from a copy of it.
    let write = path.length === 1 && source?.path.join() === path[0] ? source.copy?.write : undefined;
    if (isReadOnly(this.stage, path[0], path[1])) write = { path: path.join("."), offset: this.tokens[at].offset };
    if (copy) copy.write ??= write;
    else this.found ??= write;
  }

  /** For the declaration from the keyword at `start` to the semicolon at `end`. */
  private declare(start: number, end: number, scopes: readonly Scope[]): void {
    const { texts } = this;
    const name = texts[start + 1] === "<" ? texts.indexOf(">", start) + 1 : start + 1;
    // The end of a type and the sign that follows it may have been taken for one operator.
    const sign = texts.slice(name, end).findIndex((text) => text.endsWith("="));
    const place = sign < 0 ? undefined : this.referenceAt(name + sign + 1, scopes).place;
    const isCopy = place && texts[start] === "var";
    scopes.at(-1)!.set(texts[name], isCopy ? { path: place.path, copy: { ...place.copy } } : place);
  }

  /** For each argument of the call whose parenthesis opens at `open`: the place that it points to, unless that is a copy. */
  private argumentsAt(open: number, scopes: readonly Scope[]): (Place | undefined)[] {
    const { texts } = this;
    const starts = [open + 1];
    for (let at = open + 1, end = this.closerOf(open); at < end; at++) {
      if (texts[at] === ",") starts.push(at + 1);
      else if (nestingOf(texts[at]) === 1) at = this.closerOf(at);
      else if (texts[at + 1] === "<" && /^(array|mat\dx\d|vec\d)$/.test(texts[at])) at = texts.indexOf("(", at) - 1;
    }
    return starts.map((at) => this.referenceAt(at, scopes).place).map((place) => (place?.copy ? undefined : place));
  }

  /** Reads a name, with any `*`, `&`, parentheses, members and indices. `end` is the token after those. */
  private referenceAt(start: number, scopes: readonly Scope[]): { place: Place | undefined; end: number } {
    const { texts } = this;
    let at = start;
    while (texts[at] === "*" || texts[at] === "&") at++;
    const name = texts[at];
    const scope = scopes.findLast((each) => each.has(name));
    let place = name === "(" ? this.referenceAt(at + 1, scopes).place : scope ? scope.get(name) : { path: [name] };
    at = name === "(" ? this.closerOf(at) + 1 : at + 1;
    while (texts[at] === "." || texts[at] === "[") {
      if (place && texts[at] === ".") place = { ...place, path: [...place.path, texts[at + 1]] };
      at = texts[at] === "." ? at + 2 : this.closerOf(at) + 1;
    }
    return { place, end: at };
  }

  /** The bracket that closes the one at `open`. */
  private closerOf(open: number): number {
    let at = open;
    for (let depth = 1; depth > 0 && ++at < this.texts.length;) depth += nestingOf(this.texts[at]);
    return at;
  }
}

/** The first write to a read-only member in WGSL that has compiled. */
export const findReadOnlyWrite = (wgsl: string, stage: Stage): Write | undefined =>
  new WriteFinder(tokensOf(wgsl), stage).found;
