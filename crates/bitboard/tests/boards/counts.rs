//! Published counts of games and positions.

use crate::support::{boards, rules};
use kinarow_core::{Board, Rules, Verdict};
use std::collections::HashSet;

fn visit_every_game<B: Board>(board: &mut B, visit: &mut impl FnMut(&B)) {
    visit(board);
    for n in 0..board.legal_count() {
        let token = board.make(board.nth_legal(n).unwrap()).unwrap();
        visit_every_game(board, visit);
        board.undo(token).unwrap();
    }
}

#[test]
fn every_game_of_tictactoe() {
    for mut board in boards(Rules::TICTACTOE) {
        let (mut games, mut positions) = ([0; 5], HashSet::new());
        visit_every_game(&mut board, &mut |board| {
            games[Verdict::from(board.outcome()) as usize] += 1;
            if !positions.contains(board) {
                positions.insert(board.clone());
            }
        });
        let ended =
            [Verdict::First, Verdict::Second, Verdict::Draw].map(|verdict| games[verdict as usize]);
        assert_eq!((ended, ended.iter().sum()), ([131_184, 77_904, 46_080], 255_168));
        assert_eq!(positions.len(), 5478);
        assert_eq!(positions.iter().map(Board::key).collect::<HashSet<_>>().len(), 5478);
        assert_eq!(
            positions.iter().map(|board| board.canonical().0).collect::<HashSet<_>>().len(),
            765
        );
    }
}

/// The counts are John Tromp's.
#[test]
fn every_position_of_small_connect_four() {
    for (size, count) in [("1x8", 9), ("2x4", 179), ("4x3", 12_031), ("6x2", 29_737)] {
        for board in boards(rules(&format!("connect4,{size}"))) {
            assert_eq!(crate::plies::positions_per_ply(board).sum::<usize>(), count, "{size}");
        }
    }
}
