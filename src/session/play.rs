//! The conversation of `play`. Each step of the computer's has its own allowance of time, so that the
//! person's thinking counts against no limit.

use super::Session;
use crate::compile::ir::{Question, Verb};
use crate::fault::{Fallible, Fault, Source};
use crate::inquire::play::{Event, Match, Mover, Reading};
use crate::inquire::{self, Answer, Opponent, Sink};
use crate::limits::Stop;
use crate::solve::Play;
use crate::syntax::{self, ast::StatementKind};
use crate::value::{Position, brief};
use hashbrown::HashSet;
use std::sync::Arc;

const HELP: &str = "Type a move's number, its words or the position that it leaves. Or: moves (list them all), \
                    hint, undo, swap (let the computer move), quit.";

const OVER: &str = "The game is over. `undo` takes back your last move.";

pub struct Game {
    question: Question,
    now: Match,
    /// The game before each of the person's moves.
    earlier: Vec<Match>,
    /// The person's moves as they were shown, while it is their turn.
    numbered: Option<Vec<Play>>,
}

struct Conversation<'a> {
    session: &'a mut Session,
    sink: &'a mut dyn Sink,
    game: &'a mut Game,
}

impl Session {
    pub(super) fn play(&mut self, question: &Question, starter: u32, sink: &mut dyn Sink) -> Fallible<()> {
        let Some(opponent) = sink.opponent() else {
            return Err(Fault::new("`play` needs someone to type the moves")
                .help("use the `lasker` command, or ask for `explain G` or `winning_moves(G)`"));
        };
        let position = self.watched(|solver| inquire::the_position(solver, question))?;
        let now = self.watched(|solver| Match::new(solver, &position, starter))?;
        // A game that cannot be solved is refused before anyone has moved.
        self.watched(|solver| now.prospect(solver))?;
        let mut game = Game { question: question.clone(), now, earlier: Vec::new(), numbered: None };
        let mut conversation = Conversation { session: self, sink, game: &mut game };
        conversation.tell(Event::Start { position: (*position).clone() })?;
        if opponent == Opponent::Returning {
            conversation.go_on()?;
            self.game = Some(game);
            return Ok(());
        }
        conversation.remark(HELP)?;
        conversation.go_on()?;
        while conversation.game.numbered.is_some() {
            let line = conversation.sink.listen("your move> ")?;
            conversation.hear(line.as_deref().unwrap_or("quit"))?;
        }
        Ok(())
    }

    /// Takes one line in the game that was left open.
    pub(super) fn play_on(&mut self, line: &str, sink: &mut dyn Sink) -> Fallible<()> {
        let mut game = self
            .game
            .take()
            .ok_or_else(|| Fault::new("no game is being played").help("start one with `play G`"))?;
        let result = Conversation { session: self, sink, game: &mut game }.hear(line);
        let result = self.conclude(result, &game.question, sink);
        self.game = Some(game);
        result
    }

    /// The position that a text stands for, if it is one in the games that are in use.
    fn position_typed(&mut self, text: &str) -> Fallible<Option<Arc<Position>>> {
        let (mut compiler, statements) = (self.compiler.clone(), syntax::parse(&Source::typed("move", text)));
        let Ok([statement]) = statements.as_deref() else { return Ok(None) };
        let StatementKind::Ask { verb: Verb::Print, subjects, clauses } = &statement.kind else {
            return Ok(None);
        };
        let Ok(question) =
            compiler.question(&Verb::Play { starter: None }, subjects, clauses, &statement.span)
        else {
            return Ok(None);
        };
        // The ids of further definitions belong to the statements that follow.
        let (known, needed) = (self.compiler.program(), compiler.program());
        if needed.games.len() > known.games.len() || needed.functions.len() > known.functions.len() {
            return Ok(None);
        }
        match self.watched(|solver| inquire::the_position(solver, &question)) {
            Err(fault) if fault.stop() == Some(Stop::Interrupted) => Err(fault),
            position => Ok(position.ok()),
        }
    }
}

impl Conversation<'_> {
    /// Makes the computer's moves, and shows the person's unless the game is over.
    fn go_on(&mut self) -> Fallible<()> {
        self.game.numbered = None;
        let mut seen = HashSet::new();
        loop {
            let now = &self.game.now;
            if let Some(end) = self.session.watched(|solver| now.end(solver))? {
                return self.tell(end);
            } else if now.is_persons_turn() {
                return self.show_moves(false);
            } else if !seen.insert(now.turn.clone()) {
                let verdict = self.session.watched(|solver| Ok(now.of_endless_play(solver)))?;
                self.remark("The computer can go on moving for ever.")?;
                return self.tell(Event::Over { verdict, lead: None });
            }
            let play = self.session.watched(|solver| now.computers_move(solver))?;
            self.make(play)?;
        }
    }

    fn hear(&mut self, line: &str) -> Fallible<()> {
        match line.trim().trim_start_matches(':').to_lowercase().as_str() {
            "" => Ok(()),
            "help" | "?" => self.remark(HELP),
            "undo" => match self.game.earlier.pop() {
                Some(earlier) => {
                    self.game.now = earlier;
                    self.go_on()
                }
                None => self.remark("There is no move to take back."),
            },
            _ if self.game.numbered.is_none() => self.remark(OVER),
            "quit" | "q" | "exit" | "resign" => {
                self.game.numbered = None;
                self.remark("The game is left unfinished.")
            }
            "moves" => self.show_moves(true),
            "hint" => {
                let now = &self.game.now;
                let (prospect, play) =
                    self.session.watched(|solver| Ok((now.prospect(solver)?, now.best_move(solver)?)))?;
                self.tell(Event::Hint { prospect, play })
            }
            "swap" => {
                self.game.earlier.push(self.game.now.clone());
                self.game.now.swap()?;
                self.remark(&format!("You take the place of player {}.", self.game.now.person))?;
                self.go_on()
            }
            _ => match self.meant(line.trim())? {
                Some(play) => self.make(play).and_then(|()| self.go_on()),
                None => Ok(()),
            },
        }
    }

    /// The move that `typed` names. If there is none, says why.
    fn meant(&mut self, typed: &str) -> Fallible<Option<Play>> {
        let numbered = self.game.numbered.as_deref().unwrap_or_default();
        let trouble = if typed.bytes().all(|byte| byte.is_ascii_digit()) && typed != "0" {
            match typed.parse::<usize>().ok().and_then(|number| numbered.get(number.checked_sub(1)?)) {
                Some(play) => return Ok(Some(play.clone())),
                None => format!("The moves are numbered from 1 to {}.", numbered.len()),
            }
        } else {
            let position = self.session.position_typed(typed)?;
            match self.session.watched(|solver| self.game.now.read(solver, typed, position.as_deref()))? {
                Reading::One(play) => return Ok(Some(play)),
                Reading::Several(plays) => {
                    plays.iter().fold("That fits several moves, such as:".into(), |text: String, play| {
                        text + "\n  " + &brief(play)
                    })
                }
                Reading::Nothing { is_certain: true } => {
                    "That is not a move here. `moves` lists them.".into()
                }
                Reading::Nothing { is_certain: false } => {
                    "That is none of the first moves or the winning ones, and there are too many to search."
                        .into()
                }
            }
        };
        self.remark(&trouble).map(|()| None)
    }

    fn show_moves(&mut self, in_full: bool) -> Fallible<()> {
        let moves = self.session.watched(|solver| self.game.now.moves(solver))?;
        self.game.numbered = Some(moves.plays.clone());
        self.tell(Event::Choice { position: self.game.now.turn.position.clone(), moves, in_full })
    }

    fn make(&mut self, play: Play) -> Fallible<()> {
        let by = self.game.now.mover();
        if by == Mover::Person {
            self.game.earlier.push(self.game.now.clone());
        }
        self.game.now.make(&play)?;
        self.tell(Event::Move { by, play })
    }

    fn remark(&mut self, text: &str) -> Fallible<()> {
        self.tell(Event::Remark(text.into()))
    }

    fn tell(&mut self, event: Event) -> Fallible<()> {
        self.sink.answer(&self.game.question.span, Answer::Play(event))
    }
}
