//! Matches, and what their scores say.

use kinarow_batch::{Batch, BatchError, Match, MatchResult, Score};
use kinarow_core::{Board, Outcome, Player};
use std::collections::HashSet;

/// Agent 0 takes the first legal action, and agent 1 plays at random or does the same.
fn play(
    rules: &str,
    games: usize,
    opening: Option<usize>,
    is_random: bool,
) -> Result<MatchResult, BatchError> {
    Match::new(Batch::new(rules.parse().unwrap(), games), opening, 3)?.play(|agent, mut batch| {
        let mut actions = vec![0; batch.len()];
        batch.write_random_actions(&mut actions)?;
        for (game, action) in actions.iter_mut().enumerate().filter(|_| agent == 0 || !is_random) {
            let board = batch.board(game)?;
            *action = board.rules().action(board.nth_legal(0).unwrap().into()).unwrap();
        }
        Ok(actions)
    })
}

#[test]
fn each_opening_is_new_and_is_played_with_both_colours() {
    for rules in ["connect4", "gomoku", "connect6,9x9", "renju"] {
        let result = play(rules, 60, Some(3), false).unwrap();
        let mut openings = HashSet::new();
        for [one, other] in result.games.as_chunks().0 {
            assert!(one.moves().eq(other.moves()));
            let mut opening = one.start();
            one.moves().take(3).for_each(|mv| _ = opening.play_move(mv).unwrap());
            assert!(openings.insert(opening.canonical().0.key()), "{rules}");
        }
        assert_eq!((result.score, result.score.elo()), (Score([0, 0, 30, 0, 0]), 0.0));
    }
}

#[test]
fn the_score_is_that_of_agent_0() {
    let result = play("connect4", 200, None, true).unwrap();
    let points = |(index, game): (usize, &kinarow_core::Game<_>)| match Board::outcome(game.board())
    {
        Some(Outcome::Win(side)) => f64::from(u8::from(side == Player::ALL[index % 2])),
        _ => 0.5,
    };
    let mean = result.games.iter().enumerate().map(points).sum::<f64>() / 200.0;
    assert!((result.score.mean() - mean).abs() < 1e-12 && result.interval[0] > 0.5);
}

#[test]
fn repeated_games_do_not_narrow_the_interval() {
    let [few, many] = [6, 600].map(|games| play("tictactoe", games, None, false).unwrap());
    assert_eq!(few.interval, many.interval);
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    assert_eq!(play("tictactoe", 3, None, true).unwrap_err(), BatchError::NoPairs(3));
    assert_eq!(
        play("tictactoe", 2, Some(usize::MAX), true).unwrap_err(),
        BatchError::NoOpening(usize::MAX)
    );
}

#[test]
fn elo_follows_the_logistic_curve_and_stays_finite() {
    assert_eq!(Score([0, 0, 0, 5, 0]).elo().round(), 191.0);
    assert_eq!(
        [Score([50, 0, 0, 0, 0]), Score([0, 0, 0, 0, 50])].map(|score| score.elo().round()),
        [-920.0, 920.0]
    );
}

#[test]
fn the_interval_holds_the_true_score_95_times_in_100() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (strength, pairs) in [(0.5, 3), (0.8, 12), (0.5, 100), (0.7, 100)] {
        let hits = (0..2000).filter(|_| {
            let mut score = Score::default();
            for _ in 0..pairs {
                // The opening favours one colour.
                let wins = [-0.2, 0.2].map(|bias| usize::from(rng.f64() < strength + bias));
                score.0[2 * (wins[0] + wins[1])] += 1;
            }
            let [low, high] = score.interval();
            (low..=high).contains(&strength)
        });
        assert!(hits.count() >= 1880, "{strength} in {pairs} pairs");
    }
    assert_eq!(Score([0, 0, 0, 0, 12]).interval().map(|p| (100.0 * p).round()), [71.0, 100.0]);
}
