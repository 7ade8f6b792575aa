//! The players' pieces, and the symmetries of the square that respect them.

/// A move picks a translate of a piece whose `needs` are all free, and fills its `fills`.
/// Cells are `(row, column)` offsets from any origin.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub needs: Vec<(i32, i32)>,
    /// Some of `needs`, and at least one.
    pub fills: Vec<(i32, i32)>,
}

/// No board is longer, so no longer piece is ever placed.
const LONGEST: u32 = u128::BITS;

/// A symmetry of the square is a sum of these. Transposing comes first.
pub const UPSIDE_DOWN: usize = 1;
pub const MIRRORED: usize = 2;
pub const TRANSPOSED: usize = 4;

/// What a symmetry of the board does to the value of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Keeps,
    /// It turns each player's pieces into the other's.
    Negates,
    Unknown,
}

impl Piece {
    /// The image under a symmetry, sorted and with its least row and column at 0. `None` if it is too long.
    fn image(&self, symmetry: usize) -> Option<Piece> {
        let turn = |&(row, column): &(i32, i32)| {
            let (row, column) = if symmetry & TRANSPOSED == 0 { (row, column) } else { (column, row) };
            // The complement reverses an axis without overflow.
            let reverse = |at: i32, flag: usize| if symmetry & flag == 0 { at } else { !at };
            (reverse(row, UPSIDE_DOWN), reverse(column, MIRRORED))
        };
        let top = self.needs.iter().map(|cell| turn(cell).0).min()?;
        let left = self.needs.iter().map(|cell| turn(cell).1).min()?;
        let place = |cells: &[(i32, i32)]| {
            let offset = |at: i32, least: i32| (at.abs_diff(least) < LONGEST).then(|| at - least);
            let moved =
                cells.iter().map(turn).map(|(row, column)| Some((offset(row, top)?, offset(column, left)?)));
            moved.collect::<Option<Vec<_>>>().map(sorted_set)
        };
        Some(Piece { needs: place(&self.needs)?, fills: place(&self.fills)? })
    }
}

/// Left's pieces and Right's, in normal form.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pieces(pub [Vec<Piece>; 2]);

impl Pieces {
    /// `None` if a piece fills nothing, or fills a cell that it does not need.
    pub fn new(left: &[Piece], right: &[Piece]) -> Option<Self> {
        let is_sound = |piece: &Piece| {
            !piece.fills.is_empty() && piece.fills.iter().all(|cell| piece.needs.contains(cell))
        };
        left.iter().chain(right).all(is_sound).then(|| Pieces([images(left, 0), images(right, 0)]))
    }

    pub fn is_impartial(&self) -> bool {
        self.0[0] == self.0[1]
    }

    pub fn effect(&self, symmetry: usize) -> Effect {
        let [left, right] = &self.0;
        let turned = (&images(left, symmetry), &images(right, symmetry));
        if turned == (left, right) {
            Effect::Keeps
        } else if turned == (right, left) {
            Effect::Negates
        } else {
            Effect::Unknown
        }
    }
}

fn images(pieces: &[Piece], symmetry: usize) -> Vec<Piece> {
    sorted_set(pieces.iter().filter_map(|piece| piece.image(symmetry)).collect())
}

fn sorted_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
