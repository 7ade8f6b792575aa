//! What stands in for compiled code in a build without Cranelift. No value of these types can exist.

use super::{Glance, Host, Lap, Marks, Place, Sink};
use crate::limits::Budget;
use crate::lower::keying::Keying;
use crate::lower::specialise::Sweep;
use crate::lower::{Rules, Runtime};
use std::sync::Arc;

pub enum Options {}
pub enum Valuer {}
pub enum Loop {}

impl Options {
    pub fn of_links(_: &Arc<Rules>, _: &Keying, _: &Budget) -> Option<Options> {
        None
    }

    pub fn of_cases(_: &Arc<Rules>, _: Option<&Keying>, _: &Budget) -> Option<Options> {
        None
    }

    pub fn accepts(&self, _: Place) -> bool {
        match *self {}
    }

    pub fn list<L>(&self, _: Place, _: (u64, usize), _: &mut L, _: &mut Runtime, _: &Budget) -> bool {
        match *self {}
    }
}

impl Valuer {
    pub fn compile(_: &Arc<Rules>, _: &Keying, _: Glance, _: &Budget) -> Option<Valuer> {
        None
    }

    pub fn accepts(&self, _: Glance, _: Place) -> bool {
        match *self {}
    }

    pub fn look(&self, _: Place, _: &[u16], _: &mut Marks, _: &mut Runtime, _: &Budget) -> Option<i64> {
        match *self {}
    }
}

impl Loop {
    pub fn compile(_: &Arc<Sweep>, _: &Sink, _: &Budget) -> Option<Loop> {
        None
    }

    pub fn run(&mut self, _: i64, _: i64, _: &mut dyn Host, _: &Budget) -> Lap {
        match *self {}
    }
}
