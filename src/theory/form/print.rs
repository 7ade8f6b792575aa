//! Forms as the literature writes them: `3/4`, `*2`, `↑*`, `±1`, `{2|-1/2}`.

use super::dyadic::Dyadic;
use super::number_up_star::NumberUpStar;
use super::sum::negative;
use super::{Form, Side, stopping};
use crate::limits::{COLLECTION_SIZE, Stop};
use dashu_base::UnsignedAbs;
use dashu_int::IBig;
use hashbrown::HashMap;
use std::fmt::{self, Write};
use std::ops::Range;

enum Piece<'a> {
    Game(&'a Form),
    Mark(&'static str),
    /// The end of a game whose text began at this byte.
    End(&'a Form, usize),
}

impl Form {
    /// The text in full. Shared subpositions can make it exponentially longer than the form is in memory.
    pub fn text(&self) -> Result<String, Stop> {
        let text = self.text_to_limit();
        COLLECTION_SIZE.admit(text.len())?;
        Ok(text)
    }

    /// Gives up once the text is longer than the limit. There is no budget to poll here, so each subposition
    /// is spelt once and then copied.
    fn text_to_limit(&self) -> String {
        let mut text = String::new();
        let (mut spelt, mut negatives) = (HashMap::<_, Range<usize>>::new(), HashMap::new());
        let mut pending = vec![Piece::Game(self)];
        while let Some(piece) = pending.pop()
            && COLLECTION_SIZE.admit(text.len()).is_ok()
        {
            let game = match piece {
                Piece::Game(game) => game,
                Piece::Mark(mark) => {
                    text.push_str(mark);
                    continue;
                }
                Piece::End(game, start) => {
                    spelt.insert(game.key(), start..text.len());
                    continue;
                }
            };
            stopping::step();
            if let Some(place) = spelt.get(&game.key()).cloned() {
                text.extend_from_within(place);
                continue;
            }
            pending.push(Piece::End(game, text.len()));
            let Some([lefts, rights]) = game.branches() else {
                text.extend(game.as_compact().iter().map(NumberUpStar::to_string));
                continue;
            };
            let is_own_negative = lefts.len() == rights.len()
                && game.stop(Side::Left) == game.stop(Side::Right).negative()
                && negative(game, &mut negatives) == *game;
            let start = pending.len();
            match lefts {
                _ if !is_own_negative => {
                    push_list(&mut pending, "{", lefts);
                    push_list(&mut pending, "|", rights);
                    pending.push(Piece::Mark("}"));
                }
                [only] if only.is_number() || only.branches().is_some() => {
                    push_list(&mut pending, "±", lefts)
                }
                _ => {
                    push_list(&mut pending, "±(", lefts);
                    pending.push(Piece::Mark(")"));
                }
            }
            pending[start..].reverse();
        }
        text
    }
}

fn push_list<'a>(pieces: &mut Vec<Piece<'a>>, opening: &'static str, games: &'a [Form]) {
    for (index, game) in games.iter().enumerate() {
        pieces.extend([Piece::Mark(if index == 0 { opening } else { ", " }), Piece::Game(game)]);
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = self.text_to_limit();
        if COLLECTION_SIZE.admit(text.len()).is_err() {
            text.push('…');
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for NumberUpStar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.number != Dyadic::ZERO || self.is_number() {
            write!(f, "{}", self.number)?;
        }
        let (single, double) = if self.ups > IBig::ZERO { ('↑', '⇑') } else { ('↓', '⇓') };
        let arrows = (&self.ups).unsigned_abs();
        match u8::try_from(&arrows) {
            Ok(0) => {}
            Ok(1) => f.write_char(single)?,
            Ok(2) => f.write_char(double)?,
            _ => write!(f, "{single}{arrows}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => f.write_char('*'),
            star => write!(f, "*{star}"),
        }
    }
}
