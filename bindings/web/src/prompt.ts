// The line for quick questions, with its history.

import { byId } from "./dom.ts";
import { parsed, recall, remember } from "./storage.ts";

const MOST_ENTRIES = 200;

function history(): string[] {
  const stored = parsed(recall("history"));
  return Array.isArray(stored) ? stored.map(String) : [];
}

export function setUpPrompt(ask: (text: string) => void): void {
  const [form, prompt] = [byId("ask", HTMLFormElement), byId("prompt", HTMLTextAreaElement)];
  // The last line is the one that was being typed.
  let lines = [...history(), ""];
  let at = lines.length - 1;
  const show = (text: string): void => {
    prompt.value = text;
    fit();
  };
  const fit = (): void => {
    prompt.rows = Math.min(prompt.value.split("\n").length, 8);
  };

  form.onsubmit = (event) => {
    event.preventDefault();
    const text = prompt.value.trimEnd();
    if (!text) return;
    const earlier = [...new Set([...lines.slice(0, -1), ...history()])].filter((line) => line !== text);
    lines = [...earlier.slice(1 - MOST_ENTRIES), text, ""];
    at = lines.length - 1;
    remember("history", JSON.stringify(lines.slice(0, -1)));
    show("");
    ask(text);
  };
  prompt.oninput = fit;
  prompt.onkeydown = (event) => {
    const [before, after] = [prompt.value.slice(0, prompt.selectionStart), prompt.value.slice(prompt.selectionEnd)];
    const isUp = event.key === "ArrowUp" && !before.includes("\n") && at > 0;
    const isDown = event.key === "ArrowDown" && !after.includes("\n") && at < lines.length - 1;
    if (event.key === "Enter" && ![event.shiftKey, event.ctrlKey, event.metaKey, event.isComposing].includes(true)) {
      event.preventDefault();
      form.requestSubmit();
    } else if (isUp || isDown) {
      event.preventDefault();
      if (at === lines.length - 1) lines[at] = prompt.value;
      at += isUp ? -1 : 1;
      show(lines[at] ?? "");
    }
  };
}
