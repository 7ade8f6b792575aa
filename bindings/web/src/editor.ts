// The rules in CodeMirror. Its errors and help come from an engine of its own, so they go on during long work.

import { autocompletion, closeBrackets, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { linter, lintKeymap, type Diagnostic } from "@codemirror/lint";
import { EditorState, StateEffect, type Extension, type Text } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, lineNumbers, placeholder, type Tooltip } from "@codemirror/view";
import { make } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { highlighting } from "./highlighting.ts";
import { RULES, type Fault, type Place, type Point } from "./protocol.ts";

const filesChanged = StateEffect.define();

function offset(text: Text, { line, column }: Point): number {
  const found = text.line(Math.min(line, text.lines));
  return (
    found.from +
    Array.from(found.text)
      .slice(0, column - 1)
      .join("").length
  );
}

function point(text: Text, at: number): Point {
  const line = text.lineAt(at);
  return { line: line.number, column: Array.from(line.text.slice(0, at - line.from)).length + 1 };
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(
    parent: HTMLElement,
    readonly engine: Engine,
    on: { edit: (text: string) => void; run: () => void },
  ) {
    const run = (): boolean => {
      on.run();
      return true;
    };
    this.#extensions = [
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      [lineNumbers(), history(), bracketMatching(), closeBrackets(), highlighting, EditorView.lineWrapping],
      placeholder("game take { heaps n; move n -= k for k in {1, 3, 4} }\ntake(100)"),
      EditorView.contentAttributes.of({ "aria-label": "Rules", autocapitalize: "off" }),
      linter((view) => this.#errors(view.state.doc), {
        delay: 300,
        needsRefresh: (update) => update.transactions.some((own) => own.effects.some((one) => one.is(filesChanged))),
      }),
      autocompletion({ override: [(context) => this.#completions(context)], icons: false }),
      hoverTooltip((view, at) => this.#help(view.state.doc, at)),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) on.edit(this.text);
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus;
  }

  /** Another document, with a history of its own. */
  show(text: string): void {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  lookAgain(): void {
    this.#view.dispatch({ effects: filesChanged.of(null) });
  }

  focus(): void {
    this.#view.focus();
  }

  select({ start, end }: Place): void {
    const text = this.#view.state.doc;
    this.#view.dispatch({ selection: { anchor: offset(text, start), head: offset(text, end) }, scrollIntoView: true });
    this.focus();
  }

  async #errors(text: Text): Promise<Diagnostic[]> {
    const diagnostic = ({ message, help, place, statement, fixes = [] }: Fault): Diagnostic => {
      const here = [place, statement].find((own) => own?.source === RULES);
      const where = place && place !== here ? `in ${place.source}, line ${place.start.line}: ` : "";
      const actions = (place === here ? fixes : []).map((insert) => ({
        name: insert.trim(),
        apply: (view: EditorView, from: number, to: number) => {
          if (view.state.sliceDoc(from, to) === place?.text) view.dispatch({ changes: { from, to, insert } });
        },
      }));
      const [from, to] = here ? [offset(text, here.start), offset(text, here.end)] : [0, 0];
      return { from, to, severity: "error", message: where + message + (help ? `\n${help}` : ""), actions };
    };
    return (await this.engine.ask("analyse", { text: text.toString() }).catch(() => [])).map(diagnostic);
  }

  async #completions(context: CompletionContext): Promise<CompletionResult | null> {
    const [text, word] = [context.state.doc, context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*$/u)];
    // A single letter is most often a whole name, and Enter after it should end the line.
    if (!context.explicit && (word?.text.length ?? 0) < 2) return null;
    const offers = await this.engine.ask("complete", { text: text.toString(), ...point(text, context.pos) });
    if (!context.explicit && offers.some((own) => own.word === word?.text)) return null;
    const options = offers.map((own) => ({
      label: own.word,
      detail: own.usage.slice(own.word.length),
      info: own.about || undefined,
    }));
    return { from: word?.from ?? context.pos, options };
  }

  async #help(text: Text, at: number): Promise<Tooltip | null> {
    const help = await this.engine.ask("help", { text: text.toString(), ...point(text, at) });
    if (!help) return null;
    const [pos, end] = [offset(text, help.place.start), offset(text, help.place.end)];
    return { pos, end, create: () => ({ dom: make("pre", { className: "help" }, help.text) }) };
  }
}
