//! Guy and Smith's codes for take-and-break games, such as 0.77 for Kayles.
//!
//! Digit k after the point says what a player may leave after taking k tokens from one heap. It is the
//! sum of 1 (nothing), 2 (one heap), 4 (two heaps) and, in a hexadecimal code, 8 (three heaps).

use crate::fault::mistake::Mistake;

const POINTS: [char; 4] = ['.', '·', '⋅', '•'];
const EXAMPLES: &str = "codes look like 0.77, 4.07, 0.3F, or 0.1[23] for 0.1232323…";

/// A code in its shortest spelling, so that codes with the same digits are equal.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Code {
    /// Starts with the digit before the point.
    leading: Vec<u8>,
    /// Never empty: a finite code repeats 0.
    repeating: Vec<u8>,
}

impl Code {
    pub fn parse(text: &str) -> Result<Code, Mistake> {
        let start = text.len() - text.trim_start().len();
        let end = start + text.trim().len();
        let symbols = text[start..end].char_indices().map(|(i, c)| (start + i..start + i + c.len_utf8(), c));
        let (mut leading, mut repeating) = (Vec::new(), Vec::new());
        let (mut past_point, mut opened, mut closed, mut has_digit) = (false, None, false, false);
        let has_point = text.contains(POINTS);
        for (at, symbol) in symbols {
            let refuse = |message: &str| Err(Mistake::new(at.clone(), message).with_help(EXAMPLES));
            match (symbol, symbol.to_digit(16).map(|digit| digit as u8)) {
                _ if closed => return refuse("nothing can follow the repeating digits"),
                (_, Some(digit)) => {
                    has_digit = true;
                    if has_point && !past_point {
                        if !leading.is_empty() {
                            return refuse("a code has only one digit before the point");
                        }
                        if digit & 3 != 0 {
                            let message = format!("the digit before the point cannot be {symbol}");
                            let help = "a move that takes nothing must split the heap: use 0, 4, 8 or C";
                            return Err(Mistake::new(at, message).with_help(help));
                        }
                    }
                    if opened.is_some() { &mut repeating } else { &mut leading }.push(digit);
                }
                _ if POINTS.contains(&symbol) && past_point => return refuse("a code has only one point"),
                _ if POINTS.contains(&symbol) => {
                    past_point = true;
                    leading.resize(1, 0);
                }
                ('[', _) if !past_point => return refuse("repeating digits come after the point"),
                ('[', _) if opened.is_some() => return refuse("a code has only one repeating part"),
                ('[', _) => opened = Some(at),
                (']', _) if opened.is_none() => return refuse("this `]` closes no `[`"),
                (']', _) if repeating.is_empty() => return refuse("there are no digits to repeat"),
                (']', _) => closed = true,
                _ => return refuse(&format!("{symbol:?} is not a digit of a code (0 to 9, or A to F)")),
            }
        }
        match opened {
            Some(at) if !closed => Err(Mistake::new(at, "this `[` is never closed").with_help(EXAMPLES)),
            _ if !has_digit => Err(Mistake::new(start..end, "this code has no digits").with_help(EXAMPLES)),
            _ if !has_point => Err(Mistake::new(start..end, "this code has no point")
                .with_help("Kayles is 0.77, and zeros count: 0.07 and 0.7 are different games")),
            _ => Ok(Code::shortest(leading, if closed { repeating } else { vec![0] })),
        }
    }

    fn shortest(mut leading: Vec<u8>, mut repeating: Vec<u8>) -> Code {
        let length = repeating.len();
        let repeats = |&shift: &usize| {
            length.is_multiple_of(shift) && repeating[shift..] == repeating[..length - shift]
        };
        let period = (1..length).find(repeats).unwrap_or(length);
        repeating.truncate(period);
        let backwards = leading[1..].iter().rev().zip(repeating.iter().rev().cycle());
        let absorbed = backwards.take_while(|(a, b)| a == b).count();
        leading.truncate(leading.len() - absorbed);
        repeating.rotate_right(absorbed % period);
        Code { leading, repeating }
    }

    /// Bit j is set if taking this many tokens may leave exactly j non-empty heaps.
    pub fn digit(&self, take: u64) -> u8 {
        match take.checked_sub(self.leading.len() as u64) {
            None => self.leading[take as usize],
            Some(beyond) => self.repeating[(beyond % self.repeating.len() as u64) as usize],
        }
    }

    /// How many digits come before the repeating ones, and how many repeat.
    pub fn lengths(&self) -> (usize, usize) {
        (self.leading.len(), self.repeating.len())
    }

    /// The most that a move can take, or `None` if there is no bound.
    pub fn last_take(&self) -> Option<u64> {
        (self.repeating == [0]).then(|| self.leading.len() as u64 - 1)
    }

    /// One sentence for each digit other than 0.
    pub fn in_words(&self) -> Vec<String> {
        let period = self.repeating.len();
        let amount = |take: usize| match take {
            0 => "nothing".to_string(),
            _ if take < self.leading.len() => format!("{take} token{}", if take == 1 { "" } else { "s" }),
            _ if period == 1 => format!("{take} or more tokens"),
            _ => format!("{take}, {}, {}, … tokens", take + period, take + 2 * period),
        };
        let digits = self.leading.iter().chain(&self.repeating).enumerate();
        let moves = digits.filter(|(_, digit)| **digit != 0);
        moves
            .map(|(take, &digit)| format!("Take {} from a heap, {}.", amount(take), leaving(digit)))
            .collect()
    }
}

fn leaving(digit: u8) -> String {
    let choices = ["nothing", "one heap", "two heaps", "three heaps"];
    let allowed: Vec<_> = (0..4).filter(|j| digit >> j & 1 == 1).map(|j| choices[j]).collect();
    match allowed.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("leaving {} or {last}", others.join(", "))
        }
        Some((only, _)) if digit != 1 => format!("leaving exactly {only}"),
        _ => "if that is the whole heap".to_string(),
    }
}

#[cfg(test)]
mod tests;
