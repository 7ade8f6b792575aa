//! `explain`: why a position is won, lost or drawn, in a student's words.
//!
//! Every fact comes from the solver. This module chooses an argument that fits the position's convention,
//! and cuts each list short.

mod apart;
mod backwards;
mod first_moves;
mod forms;
mod grundy;
mod quotient;
mod strategy;
mod survey;
mod values;

use super::report::{self, Report, Standing};
use super::{Setting, theorem};
use crate::fault::{Fallible, Fault};
use crate::solve::{Solver, Turn};
use crate::theory::form::Form;
use crate::value::{Class, Ending, Position, Value, brief};
use survey::Survey;
use unicode_width::UnicodeWidthStr;

pub struct Explanation {
    pub report: Report,
    pub paragraphs: Vec<Paragraph>,
}

/// Some sentences, and the rows of the list or table that they introduce.
pub struct Paragraph {
    pub text: String,
    pub rows: Vec<String>,
}

/// What was asked about the position.
pub enum Topic {
    Winner,
    Grundy,
    Value,
    /// Why the game with these options for Left and for Right has its canonical form.
    Form([Vec<Form>; 2]),
}

struct Explainer<'a> {
    solver: &'a mut Solver,
    report: &'a Report,
    start: Turn,
    /// Widened by what the solver and a survey meet.
    class: Class,
    paragraphs: Vec<Paragraph>,
}

/// Gives the explanation to `deliver`. If a limit ends it, the paragraphs so far are still delivered.
pub fn explain(
    solver: &mut Solver,
    position: &Position,
    (topic, starter): (Topic, Option<u32>),
    setting: &Setting,
    deliver: impl FnOnce(Explanation) -> Fallible<()>,
) -> Fallible<()> {
    if starter.is_some() && position.players() > 2 {
        return Err(Fault::new("with more than two players, `explain` lets player 1 start")
            .help("ask for `winners(G, starter)`"));
    }
    let answer = match topic {
        Topic::Winner => None,
        Topic::Grundy => Some(solver.grundy(position)?),
        Topic::Value | Topic::Form(_) => Some(Value::from(solver.value(position)?)),
    };
    let mut found = None;
    let listed = report::report(solver, position, report::MOST_MOVES, |report| {
        found = Some(report);
        Ok(())
    });
    let Some(mut report) = found else { return listed };
    let players_differ = report.moves.len() > 1;
    report.moves.retain(|(mover, _)| starter.is_none() || mover.is_none() || *mover == starter);
    let (start, class) =
        (Turn::new(position, starter.filter(|_| players_differ).unwrap_or(1)), position.class());
    let mut explainer = Explainer { solver, report: &report, start, class, paragraphs: Vec::new() };
    let argued = listed.and_then(|()| match (topic, answer) {
        (Topic::Grundy, Some(value)) => explainer.grundy_value(&value.as_natural()?),
        (Topic::Form(options), _) => explainer.simplification(options),
        (_, Some(value)) => explainer.game_value(&value),
        (_, None) => {
            if let Some(rule) = theorem::rule_of(explainer.solver, position, setting)? {
                explainer.list("This rule is proved:", vec![rule]);
            }
            explainer.argue()
        }
    });
    let paragraphs = explainer.paragraphs;
    deliver(Explanation { report, paragraphs })?;
    argued
}

impl Explainer<'_> {
    fn argue(&mut self) -> Fallible<()> {
        match &self.report.standing {
            Standing::Margins(margins) => return self.by_margins(margins),
            Standing::Winners(winners) => return self.by_coalitions(winners),
            Standing::Verdicts(_) => self.class = self.solver.class_met(&self.start)?,
        }
        if self.class.apart {
            return self.on_its_own();
        }
        if self.report.moves.iter().any(|(mover, _)| mover.is_some()) {
            return self.for_left_and_right();
        }
        let has_nimbers =
            self.start.position.ending == Ending::Normal && self.class == Class::SHORT_IMPARTIAL;
        if self.class == Class::SHORT_IMPARTIAL && self.by_quotient()? {
            return Ok(());
        }
        if !has_nimbers || !(self.by_xor()? || self.by_mex()?) {
            let starts = [self.start.clone()];
            let survey = self.survey(&starts)?;
            self.by_safe_positions(survey)?;
        }
        Ok(())
    }

    fn game_value(&mut self, value: &Value) -> Fallible<()> {
        self.say(format!("Its value is {}.", brief(value)));
        match value.as_game_value()?.as_nimber() {
            Some(size) if self.solver.horizon(&self.start.position.parts) == Class::SHORT_IMPARTIAL => {
                self.grundy_value(&size.into())
            }
            _ => self.argue(),
        }
    }

    fn survey(&mut self, starts: &[Turn]) -> Fallible<Option<Survey>> {
        let survey = Survey::of(self.solver, starts)?;
        let turns = survey.iter().flat_map(|survey| &survey.turns);
        self.class = turns.fold(self.class, |class, turn| class.join(turn.class()));
        Ok(survey)
    }

    fn say(&mut self, text: impl Into<String>) {
        self.list(text, Vec::new());
    }

    fn list(&mut self, text: impl Into<String>, rows: Vec<String>) {
        self.paragraphs.push(Paragraph { text: text.into(), rows });
    }
}

/// Rows of cells as lines, with each column padded to one width. A row of one cell stands apart from them.
fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        let cells = rows.iter().filter(|row| row.len() > 1).filter_map(|row| row.get(column));
        cells.map(|cell| cell.width()).max().unwrap_or(0)
    };
    let padded = |(column, cell): (usize, &String)| {
        cell.clone() + &" ".repeat(width(column).saturating_sub(cell.width()) + 3)
    };
    rows.iter().map(|row| row.iter().enumerate().map(padded).collect::<String>().trim_end().into()).collect()
}
