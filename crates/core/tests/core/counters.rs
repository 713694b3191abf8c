use kinarow_core::counters::{Counters, CountersError};
use kinarow_core::{Board, Grid, Outcome, Player};

#[test]
fn counters_agree_with_the_grid() {
    let (mut rng, mut outcomes) = (fastrand::Rng::with_seed(1), std::collections::HashSet::new());
    for side in (1..=5).cycle().take(5000) {
        let (mut grid, mut counters) =
            (Grid::new(format!("{side}x{side}").parse().unwrap()), Counters::new(side).unwrap());
        while grid.outcome().is_none() {
            let cell = grid.nth_legal(rng.usize(..grid.legal_count())).unwrap();
            assert_eq!(
                counters.play(cell.row.into(), cell.col.into(), grid.to_move()).ok(),
                grid.play(cell).ok()
            );
        }
        assert_eq!(counters.play(0, 0, Player::First), Err(CountersError::GameOver));
        outcomes.insert(counters.outcome());
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn counters_check_their_bounds() {
    assert!(Counters::new(0).is_err() && Counters::new(Counters::MAX_SIDE + 1).is_err());
    let mut counters = Counters::new(3).unwrap();
    for (row, col) in [(3, 0), (0, 3), (u32::MAX, u32::MAX)] {
        assert_eq!(
            counters.play(row, col, Player::First),
            Err(CountersError::OffBoard { row, col })
        );
    }
    assert_eq!(counters, Counters::new(3).unwrap());
}

#[test]
fn counters_find_the_anti_diagonal_of_a_huge_board() {
    let side = 1_000_000;
    let mut counters = Counters::new(side).unwrap();
    let end = (0..side)
        .position(|row| counters.play(row, side - 1 - row, Player::Second).unwrap().is_some());
    assert_eq!((end, counters.outcome()), (Some(999_999), Some(Outcome::Win(Player::Second))));
}
