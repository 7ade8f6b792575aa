//! How a turn ends for the side to move.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

/// A verdict, and the length of play when the winner hurries and the loser delays. The better is the greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decided {
    pub verdict: Verdict,
    /// 0 for a draw.
    pub length: u64,
}

impl Verdict {
    pub const ALL: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

    pub fn from_win(wins: bool) -> Verdict {
        if wins { Verdict::Win } else { Verdict::Loss }
    }

    /// This verdict for one side, as the same side or the other sees it.
    #[inline]
    pub fn seen_by(self, same_side: bool) -> Verdict {
        if same_side { self } else { Verdict::ALL[2 - self as usize] }
    }

    pub fn word(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }

    pub fn at_once(self) -> Decided {
        Decided { verdict: self, length: 0 }
    }
}

impl Decided {
    /// What a move to here is worth to the one who makes it.
    pub fn before(self, same_side: bool) -> Decided {
        Decided {
            verdict: self.verdict.seen_by(same_side),
            length: self.length + u64::from(self.verdict != Verdict::Draw),
        }
    }
}

impl Ord for Decided {
    fn cmp(&self, other: &Decided) -> std::cmp::Ordering {
        let merit =
            |own: &Decided| (own.verdict, if own.verdict == Verdict::Win { !own.length } else { own.length });
        merit(self).cmp(&merit(other))
    }
}

impl PartialOrd for Decided {
    fn partial_cmp(&self, other: &Decided) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
