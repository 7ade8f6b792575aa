//! What `plot` produces, as data. `show::picture` draws it.

/// A picture has a colour for each of so many values that are no numbers.
pub const MOST_CATEGORIES: usize = 127;

/// So many thermographs have colours that are easy to tell apart.
pub const MOST_THERMOGRAPHS: usize = 8;

pub struct Axis {
    pub name: String,
    /// One label for each column or row, in order.
    pub labels: Vec<String>,
}

/// What was observed in each case.
pub enum Marks {
    /// NaN means that there is no case here.
    Numbers(Vec<f64>),
    /// `of` indexes `names`; `u16::MAX` means that there is no case here.
    Categories { names: Vec<String>, of: Vec<u16> },
}

pub enum Picture {
    Scatter {
        title: String,
        x_name: String,
        x: Vec<f64>,
        y: Marks,
    },
    /// A cell's index is `column * y.labels.len() + row`. Row 0 is drawn at the bottom.
    ColourMap {
        title: String,
        x: Axis,
        y: Axis,
        cells: Marks,
    },
    /// One or more, on the same axes.
    Thermographs {
        title: String,
        games: Vec<Walls>,
    },
}

/// Each wall lists its corners as (temperature, value), from temperature 0 up to the foot of the mast.
pub struct Walls {
    pub name: String,
    pub left: Vec<(f64, f64)>,
    pub right: Vec<(f64, f64)>,
}

pub struct GameGraph {
    pub title: String,
    pub nodes: Vec<Vertex>,
    pub moves: Vec<Arrow>,
}

pub struct Vertex {
    pub name: String,
    pub outcome: String,
    /// The player to move loses.
    pub is_p: bool,
}

pub struct Arrow {
    pub from: usize,
    pub to: usize,
    /// `Some(true)` for Left only, `Some(false)` for Right only.
    pub owner: Option<bool>,
    /// What is special about the move, if anything.
    pub note: String,
}
