use super::*;
use crate::limits::Stop;
use fastrand::Rng;
use std::cmp::Ordering;
use std::collections::HashMap;

fn solid(cells: &[(i32, i32)]) -> Piece {
    Piece { needs: cells.to_vec(), fills: cells.to_vec() }
}

fn dominoes() -> [Piece; 2] {
    [solid(&[(0, 0), (1, 0)]), solid(&[(0, 0), (0, 1)])]
}

fn cram() -> Placement {
    Placement::new(dominoes().to_vec(), dominoes().to_vec())
}

fn empty(rows: usize, columns: usize) -> Board {
    Board { rows, columns, free: vec![true; rows * columns] }
}

/// Every placement on the whole rectangle, as the cells that it needs and fills.
fn placements(pieces: &[Piece], board: &Board) -> Vec<(u128, u128)> {
    let (rows, columns) = (board.rows as i32, board.columns as i32);
    let mut all = Vec::new();
    for piece in pieces {
        for (down, across) in
            (-9..rows + 9).flat_map(|down| (-9..columns + 9).map(move |across| (down, across)))
        {
            let mask = |cells: &[(i32, i32)]| {
                cells.iter().map(|(row, column)| (row + down, column + across)).try_fold(
                    0,
                    |mask, (row, column)| {
                        let inside = (0..rows).contains(&row) && (0..columns).contains(&column);
                        inside.then(|| mask | 1u128 << (row * columns + column))
                    },
                )
            };
            all.extend(mask(&piece.needs).zip(mask(&piece.fills)));
        }
    }
    all
}

/// The value from the definition, with no parts and no symmetry.
fn naive_value(left: &[Piece], right: &[Piece], board: &Board, forms: &mut Forms) -> Form {
    fn value(
        free: u128,
        moves: &[Vec<(u128, u128)>; 2],
        forms: &mut Forms,
        known: &mut HashMap<u128, Form>,
    ) -> Form {
        if !known.contains_key(&free) {
            let [lefts, rights] = moves.each_ref().map(|own| {
                let legal = own.iter().filter(|&&(needs, _)| free & needs == needs);
                legal.map(|(_, fills)| value(free & !fills, moves, forms, known)).collect()
            });
            known.insert(free, forms.from_options(lefts, rights).unwrap());
        }
        known[&free].clone()
    }
    let free = board.free.iter().rev().fold(0, |bits, &free| bits << 1 | u128::from(free));
    value(free, &[placements(left, board), placements(right, board)], forms, &mut HashMap::new())
}

fn turned(piece: &Piece, symmetry: u8) -> Piece {
    let turn = |&(row, column): &(i32, i32)| {
        let (row, column) =
            (if symmetry & 1 == 0 { row } else { -row }, if symmetry & 2 == 0 { column } else { -column });
        if symmetry & 4 == 0 { (row, column) } else { (column, row) }
    };
    Piece { needs: piece.needs.iter().map(turn).collect(), fills: piece.fills.iter().map(turn).collect() }
}

/// A few pieces, often with their images under some group of symmetries.
fn random_pieces(rng: &mut Rng) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for _ in 0..rng.usize(1..=2) {
        let (reach, size) = (rng.i32(0..=1), rng.choice([1, 2, 2, 2, 3, 3, 4]).unwrap());
        let needs: Vec<_> = (0..size).map(|_| (rng.i32(-1..=reach), rng.i32(-1..=reach))).collect();
        let fills = needs[..if rng.bool() { size } else { rng.usize(1..=size) }].to_vec();
        pieces.push(Piece { needs, fills });
    }
    for _ in 0..rng.usize(0..=3) {
        let symmetry = rng.u8(1..8);
        pieces.extend(pieces.clone().iter().map(|piece| turned(piece, symmetry)));
    }
    pieces
}

/// At most 14 free cells: a small rectangle with a few holes, or clusters in a large one.
fn random_board(rng: &mut Rng) -> Board {
    if rng.u8(0..4) > 0 {
        let rows = rng.usize(1..=6);
        let mut board = empty(rows, rng.usize(1..=12 / rows));
        for _ in 0..rng.usize(0..3) {
            let cell = rng.usize(..board.free.len());
            board.free[cell] = false;
        }
        return board;
    }
    let (rows, columns) =
        rng.choice([(8, 8), (1, 64), (64, 1), (1, 128), (128, 1), (2, 64), (11, 11), (4, 4)]).unwrap();
    let mut free = vec![false; rows * columns];
    for (mut row, mut column) in [(0, 0), (rows - 1, columns - 1)] {
        for _ in 0..7 {
            free[row * columns + column] = true;
            let (at, extent) = if columns == 1 || (rows > 1 && rng.bool()) {
                (&mut row, rows)
            } else {
                (&mut column, columns)
            };
            *at = (*at + extent + rng.choice([0, 2, 2]).unwrap() - 1) % extent;
        }
    }
    Board { rows, columns, free }
}

#[test]
fn random_impartial_games_agree_with_the_definition() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::default());
    let mut forms = Forms::new(budget.clone());
    for _ in 0..200 {
        let pieces = random_pieces(&mut rng);
        let mut game = Placement::new(pieces.clone(), pieces.clone());
        for _ in 0..4 {
            let board = random_board(&mut rng);
            let expected = naive_value(&pieces, &pieces, &board, &mut forms).as_nimber().unwrap();
            for nimber in [rng.u64(0..5), rng.u64(0..20), u64::MAX, expected] {
                assert_eq!(
                    game.has_value(&board, nimber, &budget),
                    Ok(nimber == expected),
                    "{pieces:?} {board:?}"
                );
            }
            assert_eq!(game.grundy(&board, &budget), Ok(expected));
        }
    }
}

#[test]
fn random_partizan_games_agree_with_the_definition() {
    let (mut rng, budget) = (Rng::with_seed(2), Budget::default());
    let mut forms = Forms::new(budget.clone());
    for _ in 0..200 {
        let (left, symmetry) = (random_pieces(&mut rng), rng.u8(1..12));
        let right = match symmetry {
            ..8 => left.iter().map(|piece| turned(piece, symmetry)).collect(),
            _ => random_pieces(&mut rng),
        };
        let mut game = Placement::new(left.clone(), right.clone());
        for _ in 0..3 {
            let board = random_board(&mut rng);
            let expected = naive_value(&left, &right, &board, &mut forms);
            let sign = forms.compare(&expected, &Form::zero()).unwrap();
            for (is_left, good) in [(true, Ordering::Greater), (false, Ordering::Less)] {
                let wins = game.wins_moving_first(&board, is_left, &mut forms, &budget);
                assert_eq!(wins, Ok(sign.is_none_or(|sign| sign == good)), "{left:?} {right:?} {board:?}");
            }
            assert!(game.value(&board, &mut forms, &budget) == Ok(expected), "{left:?} {right:?} {board:?}");
        }
    }
}

#[test]
fn outcomes_of_larger_boards_agree_with_the_definition() {
    let (mut rng, budget) = (Rng::with_seed(3), Budget::default());
    let mut forms = Forms::new(budget.clone());
    let [left, right] = dominoes().map(|piece| vec![piece]);
    let mut game = Placement::new(left.clone(), right.clone());
    for _ in 0..30 {
        let (rows, columns) = rng.choice([(4, 5), (5, 4), (2, 10), (7, 3)]).unwrap();
        let board = Board { rows, columns, free: (0..rows * columns).map(|_| rng.u8(0..8) > 0).collect() };
        let expected = naive_value(&left, &right, &board, &mut forms);
        let sign = forms.compare(&expected, &Form::zero()).unwrap();
        for (is_left, good) in [(true, Ordering::Greater), (false, Ordering::Less)] {
            let wins = game.wins_moving_first(&board, is_left, &mut forms, &budget);
            assert_eq!(wins, Ok(sign.is_none_or(|sign| sign == good)), "{board:?}");
        }
    }
}

#[test]
fn cram_has_its_published_values() {
    let (mut game, budget) = (cram(), Budget::default());
    for (rows, columns, value) in
        [(3, 1, 1), (3, 3, 0), (3, 4, 1), (3, 5, 1), (5, 5, 0), (4, 5, 2), (10, 12, 0)]
    {
        assert_eq!(game.grundy(&empty(rows, columns), &budget), Ok(value));
    }
}

/// With a piece of each length the game on a strip has large values. It is the octal game 0.777…, so Nim.
#[test]
fn large_values_are_found() {
    let bars: Vec<_> =
        (1..=40).map(|length| solid(&(0..length).map(|cell| (0, cell)).collect::<Vec<_>>())).collect();
    let mut game = Placement::new(bars.clone(), bars);
    assert_eq!(game.has_value(&empty(1, 40), 33, &Budget::default()), Ok(false));
    assert_eq!(game.grundy(&empty(1, 40), &Budget::default()), Ok(40));
}

#[test]
fn what_does_not_fit_is_declined() {
    let budget = Budget::default();
    assert_eq!(cram().grundy(&empty(3, 43), &budget), Err(Unfilled::Declined));
    let [left, right] = dominoes().map(|piece| vec![piece]);
    assert_eq!(Placement::new(left, right).grundy(&empty(2, 2), &budget), Err(Unfilled::Declined));
    let idle = vec![Piece { needs: vec![(0, 0)], fills: vec![] }];
    assert_eq!(Placement::new(idle.clone(), idle).grundy(&empty(2, 2), &budget), Err(Unfilled::Declined));
    let vast = vec![solid(&[(i32::MIN, 0), (i32::MAX, 0)])];
    assert_eq!(Placement::new(vast.clone(), vast).grundy(&empty(2, 2), &budget), Ok(0));
}

#[test]
fn a_search_goes_on_after_an_interruption() {
    let (mut game, stopped) = (cram(), Budget::default());
    stopped.interrupt();
    assert_eq!(game.grundy(&empty(3, 5), &stopped), Err(Unfilled::Stopped(Stop::Interrupted)));
    assert_eq!(game.grundy(&empty(3, 5), &Budget::default()), Ok(1));
}
