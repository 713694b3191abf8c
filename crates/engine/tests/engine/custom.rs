//! Rules of one's own, on a game with moving stones and on our own boards.

use kinarow_core::custom::{self, Breach, History, Playable};
use kinarow_core::{Board, Grid, Outcome, Player, Rules, Stones};
use kinarow_engine::{Engine, Level, Limit, Score};
use kinarow_solver::{Query, Solver};
use std::collections::HashMap;

/// Three men's morris: each side places three stones on 3x3, and then steps them along rows and
/// columns. Three in a row or a column wins, and a side that cannot move loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Morris([u16; 2], Player);

const START: Morris = Morris([0; 2], Player::First);

impl Morris {
    fn has_line(self, side: Player) -> bool {
        [0o007, 0o070, 0o700, 0o111, 0o222, 0o444].contains(&self.0[side])
    }

    fn steps(self) -> impl Iterator<Item = (Option<u8>, u8)> {
        let own = self.0[self.1];
        let from =
            (0..9).filter(move |from| own.count_ones() == 3 && own >> from & 1 == 1).map(Some);
        let from = from.chain((own.count_ones() < 3).then_some(None));
        from.flat_map(|from| (0..9).map(move |to| (from, to))).filter(
            move |&(from, to): &(Option<u8>, u8)| {
                let is_next =
                    |from: u8| (from / 3).abs_diff(to / 3) + (from % 3).abs_diff(to % 3) == 1;
                (self.0[0] | self.0[1]) >> to & 1 == 0 && from.is_none_or(is_next)
            },
        )
    }
}

impl Playable for Morris {
    type Move = (Option<u8>, u8);

    fn legal_moves(&self) -> impl Iterator<Item = Self::Move> {
        self.steps().filter(|_| !self.has_line(self.1.opponent()))
    }

    fn apply(&mut self, (from, to): Self::Move) {
        self.0[self.1] ^= from.map_or(0, |from| 1 << from) | 1 << to;
        self.1 = self.1.opponent();
    }

    fn mover(&self) -> Player {
        self.1
    }

    fn result(&self) -> Option<Outcome> {
        self.legal_moves().next().is_none().then_some(Outcome::Win(self.1.opponent()))
    }
}

/// The winner and the moves to the win in every position, working back from the end.
fn retrograde() -> (Vec<Morris>, HashMap<Morris, (Player, u32)>) {
    let (mut all, mut seen, mut next) = (vec![START], std::collections::HashSet::from([START]), 0);
    while let Some(&game) = all.get(next) {
        all.extend(game.legal_moves().map(|mv| game.after(mv)).filter(|&after| seen.insert(after)));
        next += 1;
    }
    let mut values = HashMap::new();
    for plies in 0..60 {
        let known = values.clone();
        for game in all.iter().filter(|game| !known.contains_key(*game)) {
            let winners: Vec<_> = game
                .legal_moves()
                .map(|mv| known.get(&game.after(mv)).map(|&(side, _)| side))
                .collect();
            if winners.contains(&Some(game.1)) {
                values.insert(*game, (game.1, plies));
            } else if !winners.contains(&None) {
                values.insert(*game, (game.1.opponent(), plies));
            }
        }
    }
    (all, values)
}

#[test]
fn endless_play_is_a_draw_and_every_other_value_is_exact() {
    let ((all, values), mut draws) = (retrograde(), 0);
    let value = |game: &Morris| {
        values
            .get(game)
            .map_or((Outcome::Draw, None), |&(side, plies)| (Outcome::Win(side), Some(plies)))
    };
    for game in all.iter().step_by(61) {
        let solution = Solver::new().solve_custom(game, Query::new()).unwrap();
        assert_eq!((solution.outcome, solution.plies), value(game), "{game:?}");
        if let Some(best) = solution.best {
            assert_eq!(
                value(&game.after(best)),
                (solution.outcome, solution.plies.map(|plies| plies - 1)),
                "{game:?}"
            );
        }
        draws += usize::from(solution.outcome == Outcome::Draw);
    }
    assert!(draws > 10);
    assert!(Solver::new().solve_custom(&START, Limit::new().with_nodes(100)).is_err());
    assert!(Solver::new().with_memory(10_000).solve_custom(&START, Query::new()).is_err());
}

#[test]
fn what_the_engine_calls_won_or_lost_is_so() {
    let ((all, values), mut proofs) = (retrograde(), 0);
    for game in all.iter().step_by(97).filter(|game| game.result().is_none()) {
        let analysis = Engine::new().search_custom(game, Limit::new().with_nodes(400)).unwrap();
        let winner = |game: &Morris| values.get(game).map(|&(side, _)| side);
        match analysis.score {
            Score::Win { .. } => assert_eq!(winner(&game.after(analysis.best)), Some(game.1)),
            Score::Loss { .. } => assert_eq!(winner(game), Some(game.1.opponent())),
            _ => continue,
        }
        proofs += 1;
    }
    assert!(proofs > 5);
}

#[test]
fn a_history_takes_moves_back_and_refuses_illegal_ones() {
    let mut history = History::new(START);
    assert!(history.play((None, 4)).is_ok() && history.play((None, 4)).is_err());
    assert_eq!(
        (history.undo(), history.undo(), history.position()),
        (Some((None, 4)), None, &START)
    );
    assert_eq!((history.redo(), history.redo(), history.moves().len()), (Some((None, 4)), None, 1));
    history.undo();
    history.play((None, 0)).unwrap();
    assert_eq!((history.redo(), history.moves()), (None, &[(None, 0)][..]));
}

#[test]
fn the_check_passes_sound_rules_and_names_each_breach() {
    custom::check(&START, 20).unwrap();
    for rules in ["renju,6x6", "connect6,7x7", "connect4,wrap"] {
        custom::check(&Grid::new(rules.parse().unwrap()), 5).unwrap();
    }

    #[derive(Clone, Eq)]
    struct Faulty(Breach, u8, u8);
    impl PartialEq for Faulty {
        fn eq(&self, other: &Self) -> bool {
            self.1 == other.1
        }
    }
    impl std::hash::Hash for Faulty {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.1.hash(hasher);
        }
    }
    impl Playable for Faulty {
        type Move = u8;
        fn legal_moves(&self) -> impl Iterator<Item = u8> {
            let last = if self.0 == Breach::Duplicate { 0 } else { 1 };
            [0, last].into_iter().filter(|_| self.1 < 3 || self.0 == Breach::PlaysOn)
        }
        fn apply(&mut self, mv: u8) {
            (self.1, self.2) = (self.1 + 1, if self.0 == Breach::Unlike { mv } else { 0 });
        }
        fn mover(&self) -> Player {
            Player::ALL[usize::from(self.2)]
        }
        fn result(&self) -> Option<Outcome> {
            (self.1 == 3 && self.0 != Breach::Stuck).then_some(Outcome::Draw)
        }
        fn hint(&self, _: u8) -> f32 {
            if self.0 == Breach::Hint { f32::NAN } else { 1.0 }
        }
    }
    for breach in [Breach::Stuck, Breach::PlaysOn, Breach::Duplicate, Breach::Unlike, Breach::Hint]
    {
        assert_eq!(custom::check(&Faulty(breach, 0, 0), 20).unwrap_err().breach, breach);
    }
}

#[test]
fn our_boards_have_their_known_counts_and_the_special_solvers_values() {
    assert_eq!(custom::perft(&Grid::new(Rules::TICTACTOE), 7), 148_176);
    let mut rng = fastrand::Rng::with_seed(1);
    for rules in [
        "tictactoe",
        "4x4,k=3",
        "connect4,5x4",
        "4x3,k=3,wrap",
        "4x4,k=3,stones=2",
        "4x3,k=3,misere",
    ]
    .repeat(8)
    {
        let mut board = Grid::new(rules.parse().unwrap());
        while board.size().area() - board.stone_count() > 8 && board.outcome().is_none() {
            board.play(board.nth_legal(rng.usize(..board.legal_count())).unwrap()).unwrap();
        }
        let special = Solver::new().solve(&board, Query::new()).unwrap();
        let general = Solver::new().solve_custom(&board, Query::new()).unwrap();
        assert_eq!(general.outcome, special.outcome, "{rules}\n{board}");
        assert!(
            general.outcome == Outcome::Draw || general.plies == special.plies,
            "{rules}\n{board}"
        );
    }
}

#[test]
fn every_level_plays_legal_moves_and_the_full_one_holds_the_draw() {
    for &level in Level::ALL {
        let (mut history, mut engine) =
            (History::new(Grid::new(Rules::TICTACTOE)), Engine::new().with_level(level));
        while let Ok(analysis) =
            engine.search_custom(history.position(), Limit::new().with_depth(7))
        {
            history.play(analysis.best).unwrap();
        }
        assert!(level < Level::Full || history.position().outcome() == Some(Outcome::Draw));
    }
}
