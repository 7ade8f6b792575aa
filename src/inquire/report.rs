//! What a position alone prints: who wins, and by which moves.

use crate::fault::Fallible;
use crate::solve::{Listing, Play, Solver, Turn, Verdict, Wanted};
use crate::value::{Class, Ending, GameValue, Part, Position, Value};

/// More winning moves than this are cut short.
pub const MOST_MOVES: usize = 20;

pub struct Report {
    pub position: Position,
    pub standing: Standing,
    /// The value of a sum in normal play, where it is known from those of its parts.
    pub value: Option<Value>,
    /// For each starter who matters: who that is (`None` for either player), and the winning or best moves.
    pub moves: Vec<(Option<u32>, Listing)>,
    /// In the same way, the moves that keep a draw.
    pub draws: Vec<(Option<u32>, Listing)>,
}

pub enum Standing {
    /// For Left and for Right moving first.
    Verdicts([Verdict; 2]),
    /// The margins of Left and of Right moving first.
    Margins([Value; 2]),
    /// Who can force a win when player 1 starts.
    Winners(Vec<u32>),
}

impl Report {
    /// Each move, with who makes it.
    pub fn plays(&self) -> impl Iterator<Item = (Option<u32>, &Play)> {
        self.moves.iter().flat_map(|(player, listing)| listing.plays.iter().map(|play| (*player, play)))
    }

    pub fn is_cut_short(&self) -> bool {
        self.moves.iter().any(|(_, listing)| listing.is_cut_short)
    }
}

/// Gives the report to `deliver`. If a limit ends the search for moves, the standing is still delivered.
pub fn report(
    solver: &mut Solver,
    position: &Position,
    most: usize,
    deliver: impl FnOnce(Report) -> Fallible<()>,
) -> Fallible<()> {
    position.require_one_ending()?;
    let mut players_differ = position.players() == 2 && solver.players_differ(position)?;
    let turns = [1, if players_differ { 2 } else { 1 }].map(|mover| Turn::new(position, mover));
    let standing = match position.ending {
        Ending::Score => Standing::Margins([solver.score(&turns[0])?, solver.score(&turns[1])?]),
        _ if position.players() > 2 => Standing::Winners(solver.winners(position, 1)?),
        _ => Standing::Verdicts([solver.verdict(&turns[0])?, solver.verdict(&turns[1])?]),
    };
    let mut report =
        Report { position: position.clone(), standing, value: None, moves: Vec::new(), draws: Vec::new() };
    let listed = (1..=2).try_for_each(|mover| {
        if position.parts.iter().any(Part::has_two_sides) {
            report.moves.push((Some(mover), Listing::unknown(solver.verdict(&turns[mover as usize - 1])? == Verdict::Win)));
        } else if mover == 1 || players_differ {
            let listing = solver
                .winning_plays(&Turn::new(position, mover), Wanted { most, labels: true })?;
            // The standing may rest on impartial moves alone, while another move wins for one player only.
            players_differ |= listing.is_partizan && position.players() == 2;
            report.moves.push((players_differ.then_some(mover), listing));
            if matches!(report.standing, Standing::Verdicts(verdicts) if verdicts[mover as usize - 1] == Verdict::Draw) {
                let listing = solver.drawing_plays(&Turn::new(position, mover), Wanted { most, labels: true })?;
                report.draws.push((players_differ.then_some(mover), listing));
            }
        }
        Ok(())
    });
    let listed = listed.and_then(|()| {
        if !players_differ
            && has_plain_value(position)
            && solver.horizon(&position.parts) == Class::SHORT_IMPARTIAL
        {
            let grundy = match solver.grundy(position) {
                // The outcomes of a huge heap may have a proof where its values have none.
                Err(fault) if fault.stop().is_some() && position.parts.len() == 1 => {
                    return Ok(solver.budget.check()?);
                }
                grundy => grundy?,
            };
            report.value = Some(match grundy.as_size() {
                Ok(size) if size < u64::MAX => GameValue::nimber(size).into(),
                _ => format!("*{grundy}").as_str().into(),
            });
        }
        Ok(())
    });
    deliver(report)?;
    listed
}

/// Whether this is a sum of single heaps, or one huge heap, so that its value comes at no extra cost.
fn has_plain_value(position: &Position) -> bool {
    let is_heap = |part: &Part| {
        part.atom().is_none_or(|atom| matches!(atom.fields[..], [Value::Int(_) | Value::Big(_)]))
    };
    position.ending == Ending::Normal
        && position.players() == 2
        && position.class() == Class::SHORT_IMPARTIAL
        && position.parts.iter().all(is_heap)
        && (position.parts.len() > 1 || position.parts.iter().any(Part::is_huge))
}
