//! Renju's forbidden points, against a slow reading of the rules that shares no code with them.

use crate::support::{boards, cell, picture, played};
use kinarow_core::renju::{self, Foul};
use kinarow_core::{
    Arrangement, Board, Cell, Direction, Outcome, Player, Reason, Rules, Size, Stones, Symmetry,
};
use std::collections::{HashMap, HashSet};

/// What `look` finds with a black stone on `cell`.
fn supposing<T>(
    stones: &mut Arrangement,
    cell: Cell,
    look: impl FnOnce(&mut Arrangement) -> T,
) -> T {
    stones.place(cell, Player::First).unwrap();
    let found = look(stones);
    stones.lift(cell);
    found
}

fn empty_near(stones: &Arrangement, p: Cell, direction: Direction) -> Vec<Cell> {
    (-4..=4)
        .filter_map(|steps| stones.size().step(p, direction, steps))
        .filter(|&q| stones.stone(q).is_none())
        .collect()
}

fn lengths(stones: &Arrangement, p: Cell) -> [u16; 4] {
    Direction::ALL.map(|direction| stones.run(p, direction).unwrap().length())
}

/// For each cell that makes exactly five through `p`, the other four stones.
fn fours(stones: &mut Arrangement, p: Cell, direction: Direction) -> Vec<Vec<Cell>> {
    let candidates = empty_near(stones, p, direction);
    let five = |q| {
        supposing(stones, q, |stones| stones.run(p, direction))
            .filter(|run| run.length() == 5)
            .map(|run| (q, run))
    };
    candidates
        .into_iter()
        .filter_map(five)
        .map(|(q, run)| run.cells().filter(|&cell| cell != q).collect())
        .collect()
}

fn plain_foul(stones: &mut Arrangement, p: Cell) -> Option<Foul> {
    supposing(stones, p, |stones| {
        let is_real_three = |stones: &mut Arrangement, direction| {
            empty_near(stones, p, direction).into_iter().any(|q| {
                let makes_straight_four = supposing(stones, q, |stones| {
                    let fours = fours(stones, p, direction);
                    fours.len() == 2
                        && fours[0] == fours[1]
                        && fours[0].contains(&q)
                        && !lengths(stones, q).contains(&5)
                });
                makes_straight_four && plain_foul(stones, q).is_none()
            })
        };
        if lengths(stones, p).contains(&5) {
            None
        } else if lengths(stones, p).iter().any(|&length| length > 5) {
            Some(Foul::Overline)
        } else if Direction::ALL
            .into_iter()
            .flat_map(|direction| fours(stones, p, direction))
            .collect::<HashSet<_>>()
            .len()
            > 1
        {
            Some(Foul::DoubleFour)
        } else {
            (Direction::ALL
                .into_iter()
                .filter(|&direction| is_real_three(stones, direction))
                .count()
                > 1)
            .then_some(Foul::DoubleThree)
        }
    })
}

#[test]
fn forbidden_points_are_those_of_the_plain_reading() {
    let (mut rng, mut seen) = (fastrand::Rng::with_seed(1), HashMap::new());
    for _ in 0..400 {
        let sides = [7, 8, 11, 15, 15, 15, 16, 20, 33, 64, 70, 130];
        let size = Size::new(rng.choice(sides).unwrap(), rng.choice(&sides[..8]).copied().unwrap())
            .unwrap();
        let size = if rng.bool() { size } else { Size::new(size.height(), size.width()).unwrap() };
        let mut stones = Arrangement::new(size);
        for _ in 0..rng.usize(size.area() / 5..size.area() / 2) {
            let cell = size.cell(rng.usize(..size.area())).unwrap();
            let player = Player::ALL[usize::from(rng.u8(..8) == 0)];
            if stones.place(cell, player).is_ok()
                && lengths(&stones, cell).iter().any(|&length| length >= 5)
            {
                stones.lift(cell);
            }
        }
        let empty: Vec<Cell> = stones.empty_cells().collect();
        let expected: Vec<_> =
            empty.into_iter().filter_map(|p| Some((p, plain_foul(&mut stones, p)?))).collect();
        expected.iter().for_each(|&(_, foul)| *seen.entry(foul).or_insert(0) += 1);
        for mut board in boards(Rules::RENJU.with_size(size)) {
            board.load_stones(&stones, Some(Player::First)).unwrap();
            assert_eq!(
                renju::forbidden(&board).collect::<Vec<_>>(),
                expected,
                "{}\n{board}",
                board.strategy()
            );
            for &(point, foul) in expected.iter().take(3) {
                let token = board.make(point).unwrap();
                assert_eq!(
                    (board.outcome(), board.reason()),
                    (Some(Outcome::Win(Player::Second)), Some(Reason::Foul))
                );
                assert_eq!(renju::foul(&board, point), Some(foul));
                board.undo(token).unwrap();
            }
        }
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn one_line_can_hold_two_fours() {
    for (row, point) in [("X.X.X.X", "d1"), ("XX..X.XX", "d1"), ("XXX...XXX", "e1")] {
        assert_eq!(renju::foul(&picture(row), cell(point)), Some(Foul::DoubleFour), "{row}");
    }
    assert_eq!(renju::foul(&picture(".XX.X."), cell("d1")), None);
}

#[test]
fn a_three_needs_room_for_exactly_five() {
    let crossing = |row| {
        picture(&format!("........./........./....X..../{row}/....X..../........./........."))
    };
    assert_eq!(renju::foul(&crossing("...X.X..."), cell("e4")), Some(Foul::DoubleThree));
    assert_eq!(renju::foul(&crossing("X..X.X..X"), cell("e4")), None);
    assert_eq!(renju::foul(&crossing(".O.X.X.O."), cell("e4")), None);
}

#[test]
fn white_is_free_and_other_cells_have_no_foul() {
    for board in played("renju", "a1 h8 a3 i8 a5 g9 a7 g10 a9 g8") {
        assert_eq!(board.outcome(), None);
        assert_eq!(["g8", "p1", "zz99"].map(|name| renju::foul(&board, cell(name))), [None; 3]);
    }
}

/// Followed depth first, the chains of threes in this lattice do not end in any useful time.
#[test]
fn a_lattice_of_threes_is_judged_alike_from_both_sides() {
    let size = Size::new(40, 40).unwrap();
    let forbidden = |symmetry: Symmetry| {
        let mut stones = Arrangement::new(size);
        for cell in size.cells().filter(|cell| 50_702 >> (cell.row % 6 * 3 + cell.col % 3) & 1 == 1)
        {
            stones.place(symmetry.apply(cell, size).unwrap(), Player::First).unwrap();
        }
        renju::forbidden(&stones)
            .map(|(cell, foul)| (symmetry.apply(cell, size), foul))
            .collect::<HashSet<_>>()
    };
    assert!(forbidden(Symmetry::Identity).len() > 100);
    assert_eq!(forbidden(Symmetry::Identity), forbidden(Symmetry::Transpose));
}
