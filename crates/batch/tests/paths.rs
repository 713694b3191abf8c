//! Every path against a `Grid` for each game, after each step.

use fastrand::Rng;
use kinarow_batch::{Batch, BatchError, Path};
use kinarow_core::{
    ActionError, Board, Cell, Fouls, Grid, Move, PlayError, Player, Rules, Stones, Verdict,
};
use proptest::prelude::*;
use proptest::sample::select;

fn batches(rules: Rules, games: usize) -> Vec<Batch> {
    Path::ALL.iter().filter_map(|&path| Batch::on_path(rules, games, path).ok()).collect()
}

/// The moves of the actions, by the definition.
fn moves(board: &Grid) -> Vec<Option<Move>> {
    let (rules, size) = (board.rules(), board.size());
    let mut moves: Vec<_> = if rules.has_gravity() {
        (0..size.width()).map(|col| board.landing(col).map(Move::Place)).collect()
    } else {
        top_first(board).map(|cell| board.is_vacant(cell).then_some(cell.into())).collect()
    };
    moves.extend(rules.allows_pass().then_some(Some(Move::Pass)));
    moves.iter().map(|mv| mv.filter(|_| board.outcome().is_none())).collect()
}

fn top_first(board: &Grid) -> impl Iterator<Item = Cell> {
    let size = board.size();
    (0..size.height())
        .rev()
        .flat_map(move |row| (0..size.width()).map(move |col| Cell { col, row }))
}

fn mask(board: &Grid, fouls: Fouls) -> Vec<bool> {
    let forbidden: Vec<_> = board
        .forbidden()
        .into_iter()
        .flatten()
        .map(|point| Move::Place(point.unwrap().0))
        .collect();
    let fair: Vec<_> =
        moves(board).iter().map(|mv| mv.is_some_and(|mv| !forbidden.contains(&mv))).collect();
    if fouls == Fouls::LeftOut && fair.contains(&true) {
        fair
    } else {
        moves(board).iter().map(Option::is_some).collect()
    }
}

fn written<T: Clone>(
    blank: T,
    length: usize,
    write: impl FnOnce(&mut [T]) -> Result<(), BatchError>,
) -> Vec<T> {
    let mut out = vec![blank; length];
    write(&mut out).unwrap();
    out
}

/// The position, and the lines that won it.
fn state(board: &impl Board) -> (Grid, Vec<Vec<Cell>>) {
    (Grid::of(board).unwrap(), board.winning_lines().map(|line| line.cells().collect()).collect())
}

/// What the batches should hold.
struct Model {
    boards: Vec<Grid>,
    last: Vec<Option<Grid>>,
    rewards: Vec<f32>,
}

impl Model {
    fn step(&mut self, actions: &[u32], start: Option<&Grid>) {
        for (game, board) in self.boards.iter_mut().enumerate() {
            self.rewards[game] = 0.0;
            if board.outcome().is_none() {
                let mover = board.to_move();
                let outcome =
                    board.play_move(moves(board)[actions[game] as usize].unwrap()).unwrap();
                let winner = outcome.and_then(|outcome| outcome.winner());
                self.rewards[game] =
                    winner.map_or(0.0, |winner| if winner == mover { 1.0 } else { -1.0 });
                self.last[game] = outcome.map(|_| board.clone());
                outcome.and(start).inspect(|start| board.clone_from(start));
            }
        }
    }

    fn compare(&self, batches: &[Batch], rng: &mut Rng) {
        let games = self.boards.len();
        let sides = |board: &Grid| [board.to_move(), board.to_move().opponent()].map(Some);
        let observe = |board| {
            top_first(board)
                .flat_map(move |cell| sides(board).map(|side| board.stone(cell) == side))
        };
        let observations: Vec<bool> = self.boards.iter().flat_map(observe).collect();
        let fouls = if rng.bool() { Fouls::LeftOut } else { Fouls::Included };
        let masks: Vec<bool> = self.boards.iter().flat_map(|board| mask(board, fouls)).collect();
        assert!(self.boards.iter().flat_map(|board| fouls.mask(board)).eq(masks.iter().copied()));
        let verdicts: Vec<Verdict> =
            self.last.iter().map(|last| last.as_ref().and_then(Grid::outcome).into()).collect();
        for batch in batches {
            assert!(batch.verdicts() == verdicts, "{batch:?}");
            assert!(
                written(rng.bool(), observations.len(), |out| batch.write_observations(out))
                    == observations,
                "{batch:?}"
            );
            assert!(
                written(rng.bool(), masks.len(), |out| batch.write_masks(fouls, out)) == masks,
                "{batch:?}"
            );
            assert!(
                written(9.0, games, |out| batch.write_rewards(out)) == self.rewards,
                "{batch:?}"
            );
            let to_move = written(Player::Second, games, |out| batch.write_to_move(out));
            assert!(to_move.into_iter().eq(self.boards.iter().map(Grid::to_move)), "{batch:?}");
            for game in rng.choose_multiple(0..games, 3) {
                assert_eq!(state(&batch.board(game).unwrap()), state(&self.boards[game]));
                assert_eq!(
                    batch.last_position(game).unwrap().as_ref().map(state),
                    self.last[game].as_ref().map(state)
                );
            }
        }
    }
}

/// An ongoing position some moves in, at times among blocked cells. Where passing is allowed, white
/// may pass so often that black's stones lie thick.
fn opening(rules: Rules, rng: &mut Rng) -> Grid {
    let (mut board, area, passes) = (Grid::new(rules), rules.size().area(), rng.u8(..));
    let blocked = if rng.bool() { rng.usize(..=area / 4) } else { 0 };
    board.block(rng.choose_multiple(rules.size().cells(), blocked)).unwrap();
    for _ in 0..rng.usize(..=area * 2 / 3) {
        let may_pass = rules.allows_pass() && board.to_move() == Player::Second;
        let cell = board.nth_legal(rng.usize(..board.legal_count())).unwrap();
        let mv = if may_pass && rng.u8(..) < passes { Move::Pass } else { cell.into() };
        let token = board.make(mv).unwrap();
        board.outcome().inspect(|_| board.undo(token).unwrap());
    }
    board
}

fn check(rules: Rules, games: usize, seed: u64) {
    let (mut rng, mut batches) = (Rng::with_seed(seed), batches(rules, games));
    let (start, restarts) =
        (if rng.bool() { opening(rules, &mut rng) } else { Grid::new(rules) }, rng.u8(..4) > 0);
    for batch in &mut batches {
        batch.set_start(&start).unwrap();
        batch.set_restarts(restarts);
    }
    let mut model = Model {
        boards: vec![start.clone(); games],
        last: vec![None; games],
        rewards: vec![0.0; games],
    };
    for _ in 0..(600_000 / (games.max(1) * rules.size().area())).clamp(4, 120) {
        let mut actions: Vec<_> = batches
            .iter_mut()
            .map(|batch| written(0, games, |out| batch.write_random_actions(out)))
            .collect();
        assert!(actions.iter().all(|own| *own == actions[0]), "{rules}");
        let mut actions = actions.remove(0);
        if let Some(game) =
            rng.choice(0..games).filter(|&game| model.boards[game].outcome().is_none())
        {
            assert!(mask(&model.boards[game], Fouls::LeftOut)[actions[game] as usize]);
            let (moves, fair) = (moves(&model.boards[game]), actions[game]);
            // Fouls end a game in a way of their own, and random actions never play them.
            let foul = model.boards[game].forbidden().and_then(Iterator::last);
            let fair = foul.map_or(fair, |point| rules.action(point.unwrap().0.into()).unwrap());
            let wild = [rng.u32(..moves.len() as u32 + 2), fair + (1 << rng.u8(4..32))]
                [usize::from(rng.u8(..4) == 0)];
            let wild = if foul.is_some() && rng.bool() { fair } else { wild };
            actions[game] = wild;
            if moves.get(wild as usize).is_none_or(Option::is_none) {
                for batch in &mut batches {
                    let refusal = batch.step(&actions).unwrap_err();
                    assert!(
                        matches!(refusal, BatchError::Illegal { game: own, .. } if own == game),
                        "{batch:?}"
                    );
                }
                model.compare(&batches, &mut rng);
                actions[game] = fair;
            }
        }
        batches.iter_mut().for_each(|batch| _ = batch.step(&actions).unwrap());
        model.step(&actions, restarts.then_some(&start));
        if let Some(game) = rng.choice(0..games).filter(|_| rng.u8(..4) == 0) {
            let position = rng.bool().then(|| opening(rules, &mut rng));
            for batch in &mut batches {
                position
                    .as_ref()
                    .map_or_else(|| Ok(()), |position| batch.load(game, position))
                    .unwrap();
                batch.reset_games(position.is_none().then_some(game).as_slice()).unwrap();
            }
            (model.boards[game], model.last[game], model.rewards[game]) =
                (position.unwrap_or(start.clone()), None, 0.0);
        }
        model.compare(&batches, &mut rng);
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let words = || {
        let all = vec![",exact", ",blockable", ",gravity", ",misere", ",stones=2", ",wrap"];
        let stones = select(vec!["", "", "", "", "", ",stones=3", ",stones=8", ",stones=9"]);
        (prop::sample::subsequence(all, 0..5), stones)
            .prop_map(|(words, more)| words.concat() + more)
    };
    // On both sides of each layout's limits.
    let words_full = select(vec![
        "4x4", "16x1", "1x17", "8x4", "3x11", "8x8", "64x1", "1x64", "2x32", "13x5", "65x2",
    ]);
    let rows_full = select(vec![
        "15x15", "16x15", "17x5", "5x15", "5x16", "32x3", "3x31", "3x32", "33x3", "9x9", "32x31",
    ]);
    let with_fouls =
        select(vec!["7x7", "5x5", "9x9", "15x15", "16x8", "17x7", "6x16", "12x1", "32x6"]);
    prop_oneof![
        4 => (1..10, 1..10, 1..6, words()).prop_map(|(w, h, k, words)| format!("{w}x{h},k={k}{words}")),
        2 => (words_full, 1..11, words()).prop_map(|(size, k, words)| format!("{size},k={k}{words}")),
        3 => (rows_full, 1..7, words()).prop_map(|(size, k, words)| format!("{size},k={k}{words}")),
        2 => (select(vec!["renju", "omok"]), with_fouls).prop_map(|(name, size)| format!("{name},{size}")),
        1 => select(vec!["tictactoe", "connect4", "gomoku", "caro", "connect6", "16x5,k=15", "16x5,k=16", "3x3,k=99"]).prop_map(String::from),
    ]
    .prop_map(|rules| rules.parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_path_agrees_with_the_grid(rules in any_rules(), games in select(vec![0, 1, 31, 33, 64, 65]), seed: u64) {
        check(rules, games, seed);
    }
}

#[test]
fn batches_of_several_parts_agree_too() {
    for (seed, rules) in (0..).zip(["tictactoe", "connect4,5x4", "3x3,misere", "9x9,k=5"]) {
        check(rules.parse().unwrap(), 4097, seed);
    }
}

#[test]
fn whole_games_end_alike_on_every_path() {
    let named = [
        "gomoku",
        "standard",
        "caro",
        "connect6",
        "renju",
        "omok",
        "connect4,wrap",
        "connect4,misere",
    ];
    for rules in
        named.into_iter().chain(["16x7,k=5", "32x20,k=5", "12x9,k=5,gravity", "5x5,k=4,wrap"])
    {
        let end = |batch: &mut Batch| {
            let results = batch.play_out();
            (results, Vec::from_iter((0..300).map(|game| batch.last_position(game).unwrap())))
        };
        let ends: Vec<_> = batches(rules.parse().unwrap(), 300).iter_mut().map(end).collect();
        assert!(ends.len() > 1 && ends.iter().all(|own| *own == ends[0]), "{rules}");
    }
}

#[test]
fn blocked_cells_keep_the_path() {
    for mut batch in batches(Rules::GOMOKU, 3) {
        let (path, mut start) = (batch.path(), Grid::new(Rules::GOMOKU));
        start.block([Cell::new(0, 14)]).unwrap();
        batch.load(1, &start).unwrap();
        let cause = ActionError::Refused(PlayError::Blocked(Cell::new(0, 14)));
        assert_eq!(batch.step(&[0; 3]), Err(BatchError::Illegal { game: 1, action: 0, cause }));
        assert_eq!(batch.path(), path);
    }
}

#[test]
fn a_refusal_names_the_game_and_the_cause() {
    for mut batch in batches(Rules::TICTACTOE, 2) {
        batch.step(&[0, 4]).unwrap();
        let cause = ActionError::Refused(PlayError::Taken(Cell::new(1, 1)));
        assert_eq!(batch.step(&[1, 4]), Err(BatchError::Illegal { game: 1, action: 4, cause }));
        assert_eq!(
            batch.step(&[9, 0]).unwrap_err().to_string(),
            "game 0, action 9: there is no such action: they go from 0 to 8"
        );
        assert_eq!(batch.step(&[1]), Err(BatchError::Length { expected: 2, found: 1 }));
        assert_eq!(batch.reset_games(&[0, 2]), Err(BatchError::NoSuchGame { game: 2, games: 2 }));
        assert_eq!(
            batch.load(0, &Grid::new(Rules::GOMOKU)),
            Err(BatchError::OtherRules(Rules::TICTACTOE))
        );
        assert_eq!(batch.board(0).unwrap().stone_count(), 1);
    }
}

#[test]
fn too_many_games_are_an_error() {
    for (rules, games) in
        [("tictactoe", usize::MAX), ("renju", 1 << 42), ("4096x4096,k=5", 1 << 30)]
    {
        assert_eq!(
            Batch::try_new(rules.parse().unwrap(), games).unwrap_err(),
            BatchError::TooLarge(games)
        );
    }
}

#[test]
fn stepping_allocates_nothing() {
    for rules in ["tictactoe", "gomoku", "renju,7x7", "omok", "connect4,wrap", "70x3,k=3"] {
        for mut batch in batches(rules.parse().unwrap(), 100) {
            let (mut actions, mut masks) =
                ([0; 100], vec![false; 100 * batch.rules().action_count() as usize]);
            let used = allocation_counter::measure(|| {
                for _ in 0..200 {
                    batch.write_random_actions(&mut actions).unwrap();
                    batch.step(&actions).unwrap();
                    batch.write_masks(Fouls::LeftOut, &mut masks).unwrap();
                }
            });
            assert_eq!(used.count_total, 0, "{batch:?}");
        }
    }
}

/// Of random games of tic-tac-toe, X wins 737/1260, O wins 121/420, and 8/63 are drawn.
#[test]
fn playouts_have_the_known_odds_and_follow_their_seed() {
    let results = |seed, _threads: usize| {
        let mut batch = Batch::new(Rules::TICTACTOE, 252_000);
        #[cfg(feature = "threads")]
        batch.set_threads(_threads).unwrap();
        batch.set_seed(seed);
        batch.play_out()
    };
    let found = results(1, 1);
    for (count, expected) in
        [(found.wins[0], 147_400), (found.wins[1], 72_600), (found.draws, 32_000)]
    {
        assert!(count.abs_diff(expected) < 800, "{found:?}");
    }
    assert!(found == results(1, 3) && found != results(2, 1));
}

#[test]
fn a_copy_goes_on_alike_and_a_stopped_playout_stands() {
    for mut batch in batches(Rules::CONNECT4, 100) {
        batch.set_seed(5);
        batch.step(&[3; 100]).unwrap();
        assert_eq!(batch.play_out_until(&|| true), Default::default());
        let mut copy = batch.try_clone().unwrap();
        batch.play_out();
        assert_eq!(copy.board(99).unwrap().stone_count(), 1);
        copy.play_out();
        assert_eq!(copy.verdicts(), batch.verdicts());
    }
}
