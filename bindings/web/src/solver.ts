// Puts the user's requests to the session one after another, and shows how each goes.

import type { Answers } from "./answers.ts";
import { byId } from "./dom.ts";
import { Failure, STOPPED } from "./engine.ts";
import { Game } from "./play/game.ts";
import type { GameEvent, News } from "./protocol.ts";
import { Session } from "./session.ts";

const PATIENCE = 300;

export class Solver {
  readonly session = new Session(() => this.#game?.close());
  readonly #status = byId("status", HTMLElement);
  readonly #stop = byId("stop", HTMLButtonElement);
  #queue = Promise.resolve();
  /** Goes up at each stop, which drops the requests that are waiting too. */
  #round = 0;
  #positions = 0;
  #game: Game | undefined;

  constructor(readonly answers: Answers) {
    this.#stop.onclick = () => this.stop();
  }

  stop(): void {
    this.#round++;
    this.session.stop();
  }

  run(rules: string): void {
    this.stop();
    void this.#request(async (hear) => {
      this.answers.clear();
      this.answers.follows = false;
      await this.session.run(rules, hear);
      const hasNoAnswer = !this.answers.list.firstChild;
      if (hasNoAnswer) this.answers.remark("The rules are in order. Ask about a position, here below or in the text.");
    });
  }

  ask(rules: string, text: string): void {
    void this.#request(async (hear) => {
      const last = this.answers.list.lastChild;
      this.answers.follows = true;
      await this.session.ask(rules, text, hear);
      if (this.answers.list.lastChild === last) this.answers.remark(`Defined: ${text.slice(0, 200)}`);
    }, text);
  }

  #request(work: (hear: (news: News) => void) => Promise<void>, typed?: string): Promise<void> {
    const round = this.#round;
    const hear = (news: News): void => {
      // The stop came between two orders.
      if (round !== this.#round) this.session.stop();
      else this.#hear(news);
    };
    this.#queue = this.#queue.then(async () => {
      if (round === this.#round) await this.#watch(() => work(hear));
      else if (typed) this.answers.remark(`Not run, because of the stop: ${typed.slice(0, 200)}`);
    });
    return this.#queue;
  }

  async #watch(work: () => Promise<void>): Promise<void> {
    const start = performance.now();
    const seconds = (digits: number): string => `${((performance.now() - start) / 1000).toFixed(digits)} s`;
    const tick = setInterval(() => {
      const positions = this.#positions ? `, ${this.#positions.toLocaleString("en")} positions` : "";
      this.#status.textContent = `Working: ${seconds(1)}${positions}`;
      this.#status.className = "working";
    }, PATIENCE);
    [this.#positions, this.#stop.disabled, this.answers.list.ariaBusy] = [0, false, "true"];
    try {
      await work();
      this.#status.textContent = `Done in ${seconds(2)}`;
    } catch (error) {
      const { fault, isFatal } = error instanceof Failure ? error : new Failure({ message: String(error) }, true);
      if (isFatal) this.#game?.close();
      this.answers.fault(fault, isFatal ? "Your definitions are kept, so you can ask on." : undefined);
      this.#status.textContent = `${fault.message === STOPPED ? "Stopped" : "No answer"} after ${seconds(2)}`;
    }
    clearInterval(tick);
    [this.#status.className, this.#stop.disabled, this.answers.list.ariaBusy] = ["", true, "false"];
  }

  #hear(news: News): void {
    if (news.is === "progress") this.#positions = news.positions;
    else if (news.is === "answer") this.answers.answer(news);
    else if (news.is === "file") this.answers.file(news.name, news.base64);
    else {
      const event = JSON.parse(news.json) as GameEvent;
      if (event.event === "start") this.#begin(this.answers.heading(news.statement));
      this.#game?.hear(event, news.text);
      if (this.answers.follows) this.#game?.card.scrollIntoView({ block: "nearest" });
    }
  }

  /** A session holds one game at a time. */
  #begin(heading: HTMLElement): void {
    this.#game?.close();
    const game: Game = new Game(heading, (line) =>
      this.#request(async (hear) => {
        this.answers.follows = false;
        if (game === this.#game) await this.session.reply(line, hear);
      }),
    );
    this.#game = game;
    this.answers.add(game.card);
  }
}
