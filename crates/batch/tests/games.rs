//! Waiting, copying, kept moves, snapshots and encodings, on every path, against a plain `Game` for each game.

use fastrand::Rng;
use kinarow_batch::{Batch, BatchError, Path};
use kinarow_core::{
    Board, Cell, Encoding, Fouls, Game, Grid, Plane, Player, Rules, Stones, Verdict,
};

const RULES: [&str; 9] = [
    "tictactoe",
    "connect4",
    "7x6,k=5",
    "renju,6x6",
    "omok,6x6",
    "5x5,k=4,stones=3",
    "4x3,k=3,misere",
    "70x2,k=3",
    "64x1,k=2",
];
const PLANES: [Plane; 6] = [
    Plane::Colour,
    Plane::LastMoves(3),
    Plane::StonesLeft,
    Plane::Pass,
    Plane::Fouls,
    Plane::Blocked,
];

/// By the definition.
fn observation(game: &Game, encoding: &Encoding) -> Vec<f32> {
    let (board, size) = (game.board(), game.board().size());
    let channels = |cell: Cell| {
        let mut values = [board.to_move(), board.to_move().opponent()]
            .map(|side| board.stone(cell) == Some(side))
            .to_vec();
        for plane in encoding.planes() {
            match *plane {
                Plane::LastMoves(count) => values.extend(
                    (0..count).map(|back| game.moves().nth_back(back.into()) == Some(cell.into())),
                ),
                Plane::Colour => values.push(board.to_move() == Player::Second),
                Plane::StonesLeft => values.extend(
                    (1..board.rules().stones_per_turn().max(2))
                        .map(|more| board.turn().stones_left() > more),
                ),
                Plane::Blocked => values.push(board.is_blocked(cell)),
                Plane::Pass => values.push(board.turn().is_pass_pending()),
                _ => values.push(
                    board.forbidden().into_iter().flatten().any(|point| point.unwrap().0 == cell),
                ),
            }
        }
        values
    };
    let rows = (0..size.height()).rev();
    let cells: Vec<_> = rows
        .flat_map(|row| (0..size.width()).map(move |col| Cell { col, row }))
        .map(channels)
        .collect();
    let values = match encoding.is_channels_first() {
        true => (0..cells[0].len())
            .flat_map(|channel| cells.iter().map(move |cell| cell[channel]))
            .collect(),
        false => cells.concat(),
    };
    values.into_iter().map(f32::from).collect()
}

fn made(
    rules: Rules,
    games: usize,
    (encoding, keeps_moves): (&Encoding, bool),
    rng: &mut Rng,
) -> Batch {
    let paths = Path::ALL.iter().filter_map(|&path| Batch::on_path(rules, games, path).ok());
    let mut batches: Vec<_> = paths.collect();
    let mut batch = batches.swap_remove(rng.usize(..batches.len()));
    batch.set_encoding(encoding.clone()).unwrap();
    batch.set_keep_moves(keeps_moves);
    batch
}

fn rewards(batch: &Batch) -> Vec<f32> {
    let mut rewards = vec![9.0; batch.len()];
    batch.write_rewards(&mut rewards).map(|()| rewards).unwrap()
}

fn check(rules: Rules, rng: &mut Rng) {
    const GAMES: usize = 70;
    let planes = PLANES.into_iter().filter(|_| rng.u8(..3) == 0).collect::<Vec<_>>();
    let encoding = Encoding::new(rules).with_planes(planes).channels_first(rng.bool());
    let shaped = |rng: &mut Rng| {
        let (mut board, count) = (Grid::new(rules), rng.usize(..3) * 2);
        board.block(rng.choose_multiple(rules.size().cells(), count)).unwrap();
        Game::new(board)
    };
    let (settings, start) = ((&encoding, rng.bool()), shaped(rng));
    let (mut batch, mut games) = (made(rules, GAMES, settings, rng), vec![start.clone(); GAMES]);
    batch.set_start_game(&start).unwrap();
    for round in 0..30 {
        if round == 20 {
            games[7] = shaped(rng);
            batch.load_game(7, &games[7]).unwrap();
        }
        let mut masks = vec![false; GAMES * rules.action_count() as usize];
        batch.write_masks(Fouls::LeftOut, &mut masks).unwrap();
        assert!(masks.into_iter().eq(games.iter().flat_map(|it| Fouls::LeftOut.mask(it.board()))));
        let (mut actions, mut finished) = (vec![0; GAMES], Vec::new());
        let wait: Vec<_> = (0..GAMES).map(|_| rng.u8(..4) == 0).collect();
        batch.write_random_actions(&mut actions).unwrap();
        let mut verdicts = vec![Verdict::Ongoing; GAMES];
        for (index, game) in games.iter_mut().enumerate() {
            if wait[index] {
                actions[index] = rng.u32(..);
            } else if game
                .play(game.board().move_of_action(actions[index]).unwrap())
                .unwrap()
                .is_some()
            {
                verdicts[index] = game.verdict();
                finished.push(Vec::from_iter(std::mem::replace(game, start.clone()).moves()));
            }
        }
        assert_eq!(batch.step_waiting(&actions, &wait).unwrap(), verdicts, "{rules}");
        assert!(rewards(&batch).iter().zip(&wait).all(|(&reward, &waits)| !waits || reward == 0.0));

        let before = rewards(&batch);
        let mut other = made(rules, GAMES, settings, rng);
        other.restore(&batch.snapshot()).unwrap();
        assert_eq!((other.verdicts(), &rewards(&other)), (batch.verdicts(), &before));
        let taken: Vec<_> =
            other.take_finished().iter().map(|game| Vec::from_iter(game.moves())).collect();
        assert_eq!(taken, if settings.1 { finished } else { Vec::new() });

        let (from, to) = ([(); 9].map(|()| rng.usize(..GAMES)), rng.choose_multiple(0..GAMES, 9));
        other.copy_games(&from, &to, rng.bool().then_some(&batch)).unwrap();
        let (old, after) = (games.clone(), rewards(&other));
        for (&from, &to) in from.iter().zip(&to) {
            games[to] = old[from].clone();
            assert_eq!((other.verdicts()[to], after[to]), (verdicts[from], before[from]));
        }
        batch = other;

        let expected: Vec<_> = games.iter().flat_map(|game| observation(game, &encoding)).collect();
        let (mut floats, mut booleans) = (vec![9.0; expected.len()], vec![true; expected.len()]);
        batch.write_observations(&mut floats).and(batch.write_observations(&mut booleans)).unwrap();
        assert!(
            floats == expected && booleans.into_iter().map(f32::from).eq(expected),
            "{batch:?} {encoding:?}"
        );
    }
}

#[test]
fn games_that_wait_and_are_copied_and_restored_stay_what_they_should_be() {
    let mut rng = Rng::with_seed(1);
    RULES.repeat(5).into_iter().for_each(|rules| check(rules.parse().unwrap(), &mut rng));
}

#[test]
fn keeping_moves_changes_no_playout() {
    let [mut plain, mut keeping] = [(); 2].map(|()| Batch::new(Rules::TICTACTOE, 5000));
    keeping.set_keep_moves(true);
    assert_eq!(plain.play_out(), keeping.play_out());
    assert_eq!(plain.verdicts(), keeping.verdicts());
    let games = keeping.take_finished();
    let draws = plain.verdicts().iter().filter(|&&verdict| verdict == Verdict::Draw).count();
    assert_eq!(games.iter().filter(|game| game.verdict() == Verdict::Draw).count(), draws);
    assert_eq!((games.len(), keeping.take_finished().len()), (5000, 0));
}

#[test]
fn a_copy_of_a_game_that_has_just_ended_shows_what_its_source_shows() {
    let [mut source, mut target] = [(); 2].map(|()| Batch::new(Rules::TICTACTOE, 1));
    let moves = ["a1", "a2", "b1", "b2"].map(|name| name.parse::<Cell>().unwrap());
    source.set_start_game(&Game::from_moves(Grid::new(Rules::TICTACTOE), moves).unwrap()).unwrap();
    source.step(&[8]).unwrap();
    target.copy_games(&[0], &[0], Some(&source)).unwrap();
    assert_eq!(target.board(0), source.board(0));
    assert_eq!(target.copy_games(&[0], &[], None), Err(BatchError::Unpaired { from: 1, to: 0 }));
    assert_eq!(
        target.copy_games(&[1], &[0], None),
        Err(BatchError::NoSuchGame { game: 1, games: 1 })
    );
    let other = Batch::new(Rules::CONNECT4, 1);
    assert_eq!(
        target.copy_games(&[0], &[0], Some(&other)),
        Err(BatchError::OtherRules(Rules::TICTACTOE))
    );
}
