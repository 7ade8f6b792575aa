//! How a value is spread over words.

use super::universe::indices;
use super::{Arena, Cell, Interval, Universe, Whole};
use crate::theory::grid::Grid;
use crate::value::{Items, Value};
use std::sync::Arc;

/// A longer list or text is a sequence, and a larger grid is boxed.
pub const MOST_SLOTS: usize = 128;
const MOST_NESTING: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Collection {
    List,
    /// Its elements are flat, ascending and distinct.
    Set,
    Text,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Form {
    Integer,
    Truth,
    /// A list of known length.
    Tuple(Arc<[Form]>),
    /// A text of this length, or a grid of these rows and columns. A slot is an index into the ascending alphabet.
    Text(usize, Arc<[char]>),
    Grid(usize, usize, Arc<[char]>),
    Bits(Universe),
    Subgraph(Arc<Whole>),
    /// Two slots: where its elements lie in the arena, and how many they are.
    Sequence(Collection, Arc<Form>),
    /// One slot: the number of a value in the arena.
    Boxed,
    /// No move changes it, so it takes no slot.
    Fixed(Value),
}

impl Form {
    /// The narrowest form that holds `value`.
    pub fn of(value: &Value) -> Form {
        Form::nested(value, MOST_NESTING)
    }

    fn nested(value: &Value, depth: usize) -> Form {
        let all = |items: &[Value]| {
            let forms = items.iter().map(|item| Form::nested(item, depth - 1));
            forms.reduce(|all, one| all.join(&one)).unwrap_or(Form::Integer)
        };
        match value {
            Value::Int(_) => Form::Integer,
            Value::Bool(_) => Form::Truth,
            _ if let Some(text) = value.characters() => match alphabet(text.iter().copied()) {
                letters if text.len() <= MOST_SLOTS => Form::Text(text.len(), letters),
                letters => Form::sequence(Collection::Text, Form::Text(1, letters)),
            },
            _ if depth == 0 => Form::Boxed,
            Value::List(items) if items.len() <= MOST_SLOTS => {
                Form::tuple(items.iter().map(|item| Form::nested(item, depth - 1)).collect())
            }
            Value::List(items) => Form::sequence(Collection::List, all(items)),
            Value::Range(_) => Form::sequence(Collection::List, Form::Integer),
            Value::Set(items) => {
                Universe::of(items).map_or_else(|| Form::sequence(Collection::Set, all(items)), Form::Bits)
            }
            Value::Grid(grid) if (1..=MOST_SLOTS).contains(&(grid.rows() * grid.columns())) => {
                Form::Grid(grid.rows(), grid.columns(), alphabet(grid.symbols()))
            }
            _ => Form::Boxed,
        }
    }

    pub fn tuple(forms: Vec<Form>) -> Form {
        match Form::Tuple(forms.into()) {
            tuple if tuple.slots() <= MOST_SLOTS => tuple,
            tuple => tuple.of_any_length(),
        }
    }

    pub fn sequence(collection: Collection, element: Form) -> Form {
        match collection {
            Collection::Set if !element.is_flat() || element.slots() == 0 => Form::Boxed,
            _ if element.slots() == 0 => Form::Sequence(collection, Form::Boxed.into()),
            _ => Form::Sequence(collection, element.into()),
        }
    }

    /// What kind of collection it is, and the form of all its elements unless it can have none.
    pub fn as_collection(&self) -> Option<(Collection, Option<Form>)> {
        Some(match self {
            Form::Tuple(forms) => (Collection::List, forms.iter().cloned().reduce(|all, one| all.join(&one))),
            Form::Text(_, letters) => {
                (Collection::Text, (!letters.is_empty()).then(|| Form::Text(1, letters.clone())))
            }
            Form::Bits(universe) => (Collection::Set, universe.element()),
            Form::Sequence(collection, element) => (*collection, Some(Form::clone(element))),
            _ => return None,
        })
    }

    /// A collection as a sequence, and any other form as it is.
    pub fn of_any_length(&self) -> Form {
        match self.as_collection() {
            Some((Collection::Text, None)) => Form::sequence(Collection::Text, Form::Text(1, [' '].into())),
            Some((collection, element)) => Form::sequence(collection, element.unwrap_or(Form::Integer)),
            None => self.clone(),
        }
    }

    /// A form that holds the values of both.
    pub fn join(&self, other: &Form) -> Form {
        let both = |a: &[char], b: &[char]| alphabet(a.iter().chain(b).copied());
        match (self, other) {
            _ if self == other => self.clone(),
            (Form::Tuple(a), Form::Tuple(b)) if a.len() == b.len() => {
                Form::tuple(a.iter().zip(b.iter()).map(|(a, b)| a.join(b)).collect())
            }
            (Form::Text(length, a), Form::Text(same, b)) if length == same => Form::Text(*length, both(a, b)),
            (Form::Grid(rows, columns, a), Form::Grid(height, width, b))
                if (rows, columns) == (height, width) =>
            {
                Form::Grid(*rows, *columns, both(a, b))
            }
            (Form::Bits(a), Form::Bits(b)) if let Some(universe) = a.union(b) => Form::Bits(universe),
            _ => match (self.as_collection(), other.as_collection()) {
                (Some((one, a)), Some((same, b))) if one == same => {
                    let element = a.into_iter().chain(b).reduce(|a, b| a.join(&b));
                    element.map_or(Form::Boxed, |element| Form::sequence(one, element))
                }
                _ => Form::Boxed,
            },
        }
    }

    /// Whether values are equal, and in order, just as their words are.
    pub fn is_flat(&self) -> bool {
        match self {
            Form::Integer | Form::Truth | Form::Text(..) => true,
            Form::Tuple(forms) => forms.iter().all(Form::is_flat),
            _ => false,
        }
    }

    /// Whether `test` holds for this form or one inside it.
    pub fn any(&self, test: &impl Fn(&Form) -> bool) -> bool {
        test(self)
            || match self {
                Form::Tuple(forms) => forms.iter().any(|form| form.any(test)),
                Form::Sequence(_, element) => element.any(test),
                _ => false,
            }
    }

    pub fn slots(&self) -> usize {
        match self {
            Form::Integer | Form::Truth | Form::Boxed => 1,
            Form::Tuple(forms) => forms.iter().map(Form::slots).sum(),
            Form::Text(length, _) => *length,
            Form::Grid(rows, columns, _) => rows * columns,
            Form::Bits(universe) => universe.words(),
            Form::Subgraph(whole) => whole.words(),
            Form::Sequence(..) => 2,
            Form::Fixed(_) => 0,
        }
    }

    /// What each slot can hold.
    pub fn ranges(&self) -> Vec<Interval> {
        let rows = |universe: &Universe| -> Vec<_> {
            (0..universe.words()).map(|word| Interval::new(0, universe.full(word))).collect()
        };
        match self {
            Form::Integer => vec![Interval::ALL],
            Form::Truth => vec![Interval::new(0, 1)],
            Form::Tuple(forms) => forms.iter().flat_map(Form::ranges).collect(),
            Form::Text(_, letters) | Form::Grid(_, _, letters) => {
                vec![Interval::new(0, letters.len() as i64 - 1); self.slots()]
            }
            Form::Bits(universe) => rows(universe),
            Form::Subgraph(whole) => {
                [&whole.vertices].into_iter().chain(&whole.edges).flat_map(rows).collect()
            }
            Form::Sequence(..) | Form::Boxed | Form::Fixed(_) => {
                vec![Interval::new(0, u32::MAX); self.slots()]
            }
        }
    }

    /// Appends the slots of `value`, if it has this form.
    pub fn write(&self, value: &Value, arena: &mut Arena, cell: &mut Cell) -> Option<()> {
        let letter =
            |letters: &[char], letter: char| letters.binary_search(&letter).ok().map(|index| index as i64);
        match (self, value) {
            (Form::Integer, Value::Int(word)) => cell.push(*word),
            (Form::Truth, Value::Bool(truth)) => cell.push((*truth).into()),
            (Form::Fixed(fixed), _) if fixed == value => {}
            (_, Value::Range(range)) => {
                let (first, length) =
                    (i32::try_from(&range.first).ok()?, usize::try_from(range.len()?).ok()?);
                arena.has_room(length)?;
                self.write(&Value::list((i64::from(first)..).take(length).map(Value::Int)), arena, cell)?
            }
            (Form::Boxed, _) => cell.push(arena.boxed(value.clone())?),
            (Form::Tuple(forms), Value::List(items)) if items.len() == forms.len() => {
                forms.iter().zip(items.iter()).try_for_each(|(form, item)| form.write(item, arena, cell))?
            }
            (Form::Text(length, letters), _) => {
                for character in value.characters().filter(|text| text.len() == *length)? {
                    cell.push(letter(letters, *character)?);
                }
            }
            (Form::Grid(rows, columns, letters), Value::Grid(grid))
                if (grid.rows(), grid.columns()) == (*rows, *columns) =>
            {
                for symbol in grid.symbols() {
                    cell.push(letter(letters, symbol)?);
                }
            }
            (Form::Bits(universe), Value::Set(items)) => cell.extend(
                universe.bits(items.iter().map(|item| universe.index(item)).collect::<Option<Vec<_>>>()?),
            ),
            (Form::Subgraph(whole), Value::Graph(graph)) => cell.extend(whole.bits(graph)?),
            (Form::Sequence(Collection::List, element), Value::List(items))
            | (Form::Sequence(Collection::Set, element), Value::Set(items)) => {
                element.write_all(items, arena, cell)?
            }
            (Form::Sequence(Collection::Text, element), _) => {
                let letters: Vec<Value> = value.characters()?.iter().copied().map(Value::Char).collect();
                element.write_all(&letters, arena, cell)?
            }
            _ => return None,
        }
        Some(())
    }

    fn write_all(&self, items: &[Value], arena: &mut Arena, cell: &mut Cell) -> Option<()> {
        let mut words = Cell::new();
        items.iter().try_for_each(|item| self.write(item, arena, &mut words))?;
        cell.extend([arena.store(&words)?, items.len() as i64]);
        Some(())
    }

    /// The value whose slots `words` begins with.
    pub fn read(&self, words: &[i64], arena: &Arena) -> Value {
        let spell = |letters: &Arc<[char]>| -> Vec<char> {
            words[..self.slots()].iter().map(|index| letters[*index as usize]).collect()
        };
        match self {
            Form::Integer => Value::Int(words[0]),
            Form::Truth => Value::Bool(words[0] != 0),
            Form::Tuple(forms) => Value::list(Form::read_each(forms, words, arena)),
            Form::Text(_, letters) => Value::text(spell(letters)),
            Form::Grid(rows, columns, letters) => Grid::of(*rows, *columns, spell(letters)).into(),
            Form::Bits(universe) => Value::Set(Items::new(
                indices(&words[..self.slots()]).map(|index| universe.member(index)).collect(),
            )),
            Form::Subgraph(whole) => whole.subgraph(&words[..self.slots()]).into(),
            Form::Sequence(collection, element) => {
                let rows = arena.words[words[0] as usize..].chunks(element.slots()).take(words[1] as usize);
                let items = rows.map(|row| element.read(row, arena));
                match collection {
                    Collection::List => Value::list(items),
                    Collection::Set => Value::Set(Items::new(items.collect())),
                    Collection::Text => {
                        Value::text(items.filter_map(|item| item.characters()?.first().copied()))
                    }
                }
            }
            Form::Boxed => arena.boxes[words[0] as usize].clone(),
            Form::Fixed(value) => value.clone(),
        }
    }

    /// The values whose slots follow one another in `words`.
    pub fn read_each(forms: &[Form], mut words: &[i64], arena: &Arena) -> impl Iterator<Item = Value> {
        forms.iter().map(move |form| {
            let value = form.read(words, arena);
            words = &words[form.slots()..];
            value
        })
    }
}

pub fn alphabet(letters: impl Iterator<Item = char>) -> Arc<[char]> {
    let mut letters: Vec<char> = letters.collect();
    letters.sort_unstable();
    letters.dedup();
    letters.into()
}
