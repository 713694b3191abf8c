//! Random games on every board at once, compared with `scan` after each move and each undo.

use crate::support::{any_rules, boards, lines, random_game, random_game_from, seeded, starts};
use kinarow_bitboard::AnyBoard;
use kinarow_core::{
    Arrangement, Board, Cell, Direction, Player, Reason, Stones, Verdict, judge, scan,
};
use proptest::prelude::{any, proptest};

/// Compares the boards with each other, and with the stones that were put on them.
fn compare(boards: &[AnyBoard], stones: &Arrangement, near: Option<Cell>) {
    let (first, rules) = (&boards[0], boards[0].rules());
    let scanned = scan::judge(rules, stones);
    // The stones alone show neither passes nor the fouls that depend on which stone came last.
    if !matches!(first.reason(), Some(Reason::Passes | Reason::Foul)) {
        assert_eq!(Verdict::from(first.outcome()), scanned, "{rules}\n{first}");
    }
    let state = |board: &AnyBoard| {
        (
            board.outcome(),
            board.reason(),
            board.turn(),
            board.stone_count(),
            lines(board),
            board.legal_count(),
            board.nth_legal(1),
        )
    };
    let expected = Player::ALL.map(|player| stones.stones(player).collect::<Vec<_>>());
    assert_eq!(first.stone_count(), expected[0].len() + expected[1].len());
    assert_eq!(first.winning_lines().next().is_some(), first.reason() == Some(Reason::Line));
    for board in boards {
        let context = format!("{} under {rules}", board.strategy());
        assert_eq!(state(board), state(first), "{context}");
        assert_eq!(judge(rules, board), scanned, "{context}");
        assert!(
            Player::ALL
                .into_iter()
                .all(|player| board.stones(player).eq(expected[player].iter().copied())),
            "{context}"
        );
        for (cell, direction) in
            near.into_iter().flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)))
        {
            assert_eq!(board.window(cell, direction), stones.window(cell, direction), "{context}");
            assert_eq!(board.run(cell, direction), rules.run(stones, cell, direction), "{context}");
            assert_eq!(board.blocked_bits(cell), stones.blocked_bits(cell), "{context}");
            assert_eq!(board.row_bits(cell), stones.row_bits(cell), "{context}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_board_agrees_with_the_scan(rules in any_rules(), seed in any::<u64>()) {
        let (mut boards, mut history) = (starts(rules, seed), Vec::new());
        let mut stones = Arrangement::of(&boards[0]);
        for mv in random_game_from(&boards[0], seed) {
            let (mover, key) = (boards[0].to_move(), boards[0].key());
            let tokens: Vec<_> = boards.iter_mut().map(|board| board.make(mv).unwrap()).collect();
            mv.cell().into_iter().for_each(|cell| stones.place(cell, mover).unwrap());
            compare(&boards, &stones, mv.cell());
            history.push((tokens[0], key));
        }
        assert!(boards.iter().all(|board| board.key() == boards[0].key()));
        for (token, key) in history.into_iter().rev() {
            boards.iter_mut().for_each(|board| board.undo(token).unwrap());
            token.mv().cell().and_then(|cell| stones.lift(cell));
            compare(&boards, &stones, token.mv().cell());
            assert_eq!(boards[0].key(), key);
        }
        assert_eq!(boards, starts(rules, seed));
    }

    #[test]
    fn runs_of_any_length_are_found(rules in any_rules(), seed in any::<u64>()) {
        let moves = random_game(rules, seed);
        for mut board in boards(rules).into_iter().filter(|board| board.strategy() != kinarow_bitboard::Strategy::Scan) {
            assert!(moves.iter().all(|&mv| board.play_move(mv).is_ok()));
            for player in Player::ALL {
                let runs = board.stones(player).flat_map(|cell| Direction::ALL.map(|direction| board.run(cell, direction)));
                let longest = runs.flatten().map(|run| run.length()).max().unwrap_or(0);
                for length in [0, 1, 2, longest, longest + 1, 70, u16::MAX] {
                    assert_eq!(board.has_run(player, length), longest >= length.max(1), "{length} on {}", board.strategy());
                }
            }
        }
    }
}
