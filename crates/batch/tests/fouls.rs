//! The fouls of every path against `Grid`, where stones lie thick.

use fastrand::Rng;
use kinarow_batch::{Batch, BatchError, Fouls, Path};
use kinarow_core::{Arrangement, Board, Grid, Move, PlayError, Player, Rules, Verdict};

/// Compares the masks, and then plays the actions that `tried` gives for each position, a game for each.
fn compare(boards: &[Grid], tried: impl Fn(&Grid) -> Vec<u32>) {
    let rules = boards[0].rules();
    let masks: Vec<_> = boards.iter().flat_map(|board| Fouls::LeftOut.mask(board)).collect();
    let (mut from, mut actions, mut verdicts) = (Vec::new(), Vec::new(), Vec::<Verdict>::new());
    for (game, board) in boards.iter().enumerate() {
        for action in tried(board) {
            from.push(game);
            actions.push(action);
            verdicts.push(
                board.clone().play_move(board.move_of_action(action).unwrap()).unwrap().into(),
            );
        }
    }
    let mut batches: Vec<_> = Path::ALL
        .iter()
        .filter_map(|&path| Batch::on_path(rules, boards.len(), path).ok())
        .collect();
    assert!(batches.len() > 1);
    for batch in &mut batches {
        boards.iter().enumerate().for_each(|(game, board)| batch.load(game, board).unwrap());
        let mut found = vec![false; masks.len()];
        batch.write_masks(Fouls::LeftOut, &mut found).unwrap();
        let wrong = found.iter().zip(&masks).position(|(found, expected)| found != expected);
        let count = rules.action_count() as usize;
        assert_eq!(wrong.map(|at| (at % count, boards[at / count].to_string())), None, "{batch:?}");
        assert!(batch.select(&from).unwrap().step(&actions).unwrap() == verdicts, "{batch:?}");
    }
}

fn every_legal_action(board: &Grid) -> Vec<u32> {
    (0..)
        .zip(Fouls::Included.mask(board))
        .filter_map(|(action, is_legal)| is_legal.then_some(action))
        .collect()
}

/// One side's stones lie all over the board, and the other's only where they are out of the way.
fn thick(rules: Rules, rng: &mut Rng) -> Grid {
    let (mut board, area) = (Grid::new(rules), rules.size().area());
    let blocked = rng.usize(..3) * rng.usize(..area / 16);
    board.block(rng.choose_multiple(rules.size().cells(), blocked)).unwrap();
    for _ in 0..rng.usize(area / 3..area) {
        let is_aside = board.to_move() == Player::Second && rng.u8(..8) > 0;
        let among = if is_aside { board.legal_count().min(8) } else { board.legal_count() };
        let cell = board.nth_legal(rng.usize(..among)).unwrap();
        let token = board
            .make(if is_aside && rules.allows_pass() { Move::Pass } else { cell.into() })
            .unwrap();
        board.outcome().inspect(|_| board.undo(token).unwrap());
    }
    board
}

#[test]
fn every_point_of_a_thick_position_is_judged_as_on_the_grid() {
    let mut rng = Rng::with_seed(1);
    for rules in ["renju", "omok", "renju,16x9", "omok,19x19", "renju,32x7", "omok,9x9"] {
        let boards: Vec<_> = (0..200).map(|_| thick(rules.parse().unwrap(), &mut rng)).collect();
        assert!(
            boards.iter().any(|board| board.forbidden().is_some_and(|points| points.count() > 0))
        );
        compare(&boards, every_legal_action);
    }
}

#[test]
fn a_point_that_is_too_tangled_to_judge_is_masked_and_refused() {
    // In this lattice each three depends on the next.
    let (tile, rules) =
        ([".XX", "O.X", "..X", "X..", "...", "XX."], "renju,32x31".parse::<Rules>().unwrap());
    let (mut stones, mut board) = (Arrangement::new(rules.size()), Grid::new(rules));
    for cell in rules.size().cells() {
        let sign = tile[usize::from(30 - cell.row) % 6].as_bytes()[usize::from(cell.col) % 3];
        if let Some(side) = b"XO".iter().position(|&own| own == sign) {
            stones.place(cell, Player::ALL[side]).unwrap();
        }
    }
    board.load_stones(&stones, Some(Player::First)).unwrap();
    let point = board.forbidden().unwrap().find_map(Result::err).unwrap();
    let (action, cause) =
        (rules.action(point.cell.into()).unwrap(), PlayError::Tangled(point).into());
    compare(&[board.clone()], |_| Vec::new());
    let mut batch = Batch::new(rules, 1);
    batch.set_start(&board).unwrap();
    assert_eq!(batch.step(&[action]), Err(BatchError::Illegal { game: 0, action, cause }));
    assert_eq!(Grid::of(&batch.board(0).unwrap()).unwrap(), board);
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn generated_renju_positions_have_their_forbidden_points() {
    let folder = std::env::var("KINAROW_DATA").expect("KINAROW_DATA names the data folder");
    let table = std::fs::read_to_string(folder + "/generated/renju-forbidden.tsv").unwrap();
    let position = |row: &str| {
        let ((moves, points), mut board) = (row.split_once('\t').unwrap(), Grid::new(Rules::RENJU));
        moves.split_whitespace().for_each(|mv| _ = board.play_move(mv.parse().unwrap()).unwrap());
        let mut mask = Fouls::Included.mask(&board);
        for (cell, _) in points.split_whitespace().filter_map(|point| point.split_once('=')) {
            mask[Rules::RENJU.action(cell.parse().unwrap()).unwrap() as usize] = false;
        }
        assert!(mask == Fouls::LeftOut.mask(&board), "\n{board}");
        board
    };
    let boards: Vec<_> = table.lines().skip(1).map(position).collect();
    assert_eq!(boards.len(), 788);
    compare(&boards, every_legal_action);
}
