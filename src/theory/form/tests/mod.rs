mod laws;
mod literature;
mod numbers;
mod size;
mod stops;
mod tree;

use super::{Form, Forms};
use crate::limits::Budget;

fn forms() -> Forms {
    Forms::new(Budget::default())
}

fn read(text: &str) -> Form {
    forms().parse(text).unwrap_or_else(|error| panic!("{text}: {error:?}"))
}
