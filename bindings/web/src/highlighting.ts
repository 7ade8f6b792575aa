// Colours the rules by the patterns of the editors' grammar, which the core's tests keep complete.

import { HighlightStyle, StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { patterns } from "../../../grammar/lasker.tmLanguage.json";

const TOKENS: [scope: string, token: string][] = [
  ["comment", "comment"],
  ["string", "string"],
  ["constant.numeric", "number"],
  ["constant", "atom"],
  ["variable.language", "atom"],
  ["support", "typeName"],
  ["entity", "labelName"],
  ["keyword.operator.lasker", "operator"],
  ["keyword", "keyword"],
  ["storage", "keyword"],
];

interface Pattern {
  name?: string;
  match?: string;
  captures?: Record<string, { name: string } | undefined>;
}

const STRING: Pattern = { name: "string", match: String.raw`["“„](?:\\.|[^"“”])*["“”]?` };
const RULES = [STRING, ...(patterns as Pattern[])].flatMap((own) =>
  own.match ? [{ ...own, expression: new RegExp(own.match.replace("(?:^|(?<=[;{]))", "(?<=^|[;{])"), "duy") }] : [],
);

interface State {
  /** The rest of the last match: where each piece ends, and its scope. */
  pieces: [end: number, scope?: string][];
}

function piecesAt({ string, pos }: StringStream): State["pieces"] {
  for (const { expression, name, captures } of RULES) {
    expression.lastIndex = pos;
    const [whole, ...groups] = expression.exec(string)?.indices ?? [];
    if (!whole) continue;
    const named = groups.flatMap((group, index): State["pieces"] =>
      group ? [[group[0]], [group[1], captures?.[index + 1]?.name]] : [],
    );
    return [...named, [whole[1], name]];
  }
  return [[pos + (/^[\p{L}\p{N}_]+/u.exec(string.slice(pos))?.[0].length ?? 1)]];
}

const language = StreamLanguage.define<State>({
  startState: () => ({ pieces: [] }),
  token(stream, state) {
    const ahead = ([end]: State["pieces"][number]): boolean => end > stream.pos;
    const left = stream.sol() ? [] : state.pieces.filter(ahead);
    const [[end, scope] = [stream.pos + 1], ...rest] = left.length ? left : piecesAt(stream).filter(ahead);
    [stream.pos, state.pieces] = [end, rest];
    return TOKENS.find(([start]) => scope?.startsWith(start))?.[1] ?? null;
  },
  // Whoever copies a game line by line types its last brace too.
  languageData: { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "[", '"'] } },
});

const style = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: tags.string, class: "string" },
  { tag: [tags.number, tags.atom], class: "number" },
  { tag: tags.typeName, class: "built-in" },
  { tag: tags.labelName, class: "defined" },
  { tag: tags.keyword, class: "keyword" },
]);

export const highlighting = [language, syntaxHighlighting(style)];
