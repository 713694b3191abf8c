use crate::support::{METHODS, RULES, after, legal, network};
use fastrand::Rng;
use kinarow_batch::Batch;
use kinarow_core::{Board, Fouls, Grid, Player, Reason, Rules, Stones};
use kinarow_mcts::{Search, Settings};

/// For this side.
fn minimax(board: &Grid, side: Player) -> i8 {
    if let Some(outcome) = board.outcome() {
        return outcome.winner().map_or(0, |winner| if winner == side { 1 } else { -1 });
    }
    let moves = legal(board, Fouls::Included).into_iter();
    let values = moves.map(|action| minimax(&after(board, action), side));
    if board.to_move() == side { values.max() } else { values.min() }.unwrap()
}

/// A position with so many empty cells, by moves that did not end the game.
fn late(start: &Grid, empty: usize, rng: &mut Rng) -> Option<Grid> {
    let mut board = start.clone();
    while board.empty_cells().count() > empty {
        let next = legal(&board, Fouls::Included).into_iter().map(|action| after(&board, action));
        board = rng.choice(Vec::from_iter(next.filter(|next| next.outcome().is_none())))?;
    }
    if board.rules().allows_pass() && rng.bool() {
        board.pass().unwrap();
    }
    Some(board)
}

#[test]
fn enough_simulations_give_the_values_of_minimax_whatever_the_network_says() {
    let (mut rng, mut seen, mut fouls_met, mut passes_pending) = (Rng::with_seed(1), [0; 3], 0, 0);
    for rules in RULES.map(|rules| rules.parse::<Rules>().unwrap()) {
        let empty = if rules.allows_pass() { 4 } else { 6 };
        let boards = (0..2000).filter_map(|attempt| {
            let mut start = Grid::new(rules);
            start.block(rng.choose_multiple(rules.size().cells(), attempt % 3)).unwrap();
            late(&start, empty, &mut rng)
        });
        let boards: Vec<_> = boards.take(24).collect();
        assert_eq!(boards.len(), 24, "{rules}");
        let (mut batch, actions) = (Batch::new(rules, 24), rules.action_count() as usize);
        boards.iter().enumerate().for_each(|(game, board)| batch.load(game, board).unwrap());
        let value_after = |board: &Grid, action| minimax(&after(board, action), board.to_move());
        let values = Vec::from_iter(boards.iter().map(|board| minimax(board, board.to_move())));
        for (board, value) in boards.iter().zip(&values) {
            let next = legal(board, Fouls::Included).into_iter().map(|at| after(board, at));
            fouls_met += next.filter(|next| next.reason() == Some(Reason::Foul)).count();
            passes_pending += usize::from(board.turn().is_pass_pending());
            seen[(value + 1) as usize] += 1;
        }
        for (method, leaves) in METHODS.into_iter().flat_map(|method| [(method, 1), (method, 7)]) {
            let (explore, fouls) = (rng.bool(), [Fouls::LeftOut, Fouls::Included][rng.usize(..2)]);
            let settings =
                Settings { method, leaves, explore, simulations: 20_000, ..Settings::default() };
            let found = Search::new(settings).unwrap().run(&batch, fouls, network).unwrap();
            for (game, (board, &value)) in boards.iter().zip(&values).enumerate() {
                let context = format!("{rules}, {settings:?}\n{board}");
                assert_eq!(value_after(board, found.actions[game]), value, "{context}");
                // At the root, a proved draw may keep a move that looks bad from being proved.
                let error = (found.values[game] - f32::from(value)).abs();
                assert!(error == 0.0 || value == 0 && error < 0.05, "{context}");
                let policy = (0..).zip(&found.policy[game * actions..][..actions]);
                let keeping =
                    policy.filter(|&(at, &share)| share > 0.0 && value_after(board, at) == value);
                assert!(keeping.map(|(_, share)| share).sum::<f32>() > 0.95, "{context}");
            }
        }
    }
    assert!(
        seen.iter().all(|&count| count > 20) && fouls_met > 0 && passes_pending > 0,
        "{seen:?}"
    );
}
