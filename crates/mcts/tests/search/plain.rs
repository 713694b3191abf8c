//! Both methods written down as the manual gives them: a board in each node, a child for each move,
//! and recursion.

use crate::support::{METHODS, RULES, after, answer, grid, legal, run, varied};
use kinarow_core::{Board, Encoding, Fouls, Grid, Player};
use kinarow_mcts::{Method, Search, Settings};
use std::cell::Cell;

thread_local! {
    /// Whether a choice was so close that rounding may have decided it.
    static IS_CLOSE: Cell<bool> = const { Cell::new(false) };
}

/// Values are for the first player.
struct Node {
    board: Grid,
    action: u32,
    prior: f64,
    visits: f64,
    total: f64,
    estimate: f64,
    /// The value with best play, and the moves to the end.
    proof: Option<(f64, i32)>,
    children: Vec<Node>,
}

/// The first of the highest.
fn argmax(scores: impl Iterator<Item = (usize, f64)>) -> usize {
    let mut scores: Vec<_> = scores.collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    if let [(_, best), (_, next), ..] = scores[..] {
        IS_CLOSE.set(IS_CLOSE.get() || best != next && best - next < 2e-6);
    }
    scores[0].0
}

impl Node {
    fn new(board: Grid, action: u32, prior: f64) -> Self {
        let (visits, total, estimate, proof, children) = Default::default();
        Self { board, action, prior, visits, total, estimate, proof, children }
    }

    fn sign(&self) -> f64 {
        if self.board.to_move() == Player::First { 1.0 } else { -1.0 }
    }

    /// 1 or -1 if the move is proved to win or to lose.
    fn verdict(&self, child: usize) -> f64 {
        self.children[child].proof.map_or(0.0, |(value, _)| value * self.sign())
    }

    fn q(&self, child: usize) -> Option<f64> {
        let child = &self.children[child];
        (child.visits > 0.0).then(|| self.sign() * child.total / child.visits)
    }

    fn selectable(&self, is_root: bool) -> Vec<usize> {
        let is_open = |&child: &usize| match is_root {
            true => self.verdict(child) == 0.0,
            false => self.children[child].proof.is_none(),
        };
        (0..self.children.len()).filter(is_open).collect()
    }

    fn puct(&self, is_root: bool) -> usize {
        let unvisited = (self.sign() * self.estimate).max(self.sign() * self.total / self.visits);
        argmax(self.selectable(is_root).into_iter().map(|at| {
            let Node { prior, visits, .. } = self.children[at];
            (
                at,
                self.q(at).unwrap_or(unvisited) + 2.0 * prior * self.visits.sqrt() / (1.0 + visits),
            )
        }))
    }

    /// The logit plus the transformed completed value, for each child.
    fn improved_logits(&self, is_root: bool) -> Vec<f64> {
        let open = self.selectable(is_root);
        let visited = || open.iter().filter_map(|&at| Some((&self.children[at], self.q(at)?)));
        let visits: f64 = visited().map(|(child, _)| child.visits).sum();
        let mean = visited().map(|(child, q)| child.prior * q).sum::<f64>()
            / visited().map(|(child, _)| child.prior).sum::<f64>().max(1e-30);
        let mixed = (self.sign() * self.estimate + visits * mean) / (visits + 1.0);
        let completed = || open.iter().map(|&at| self.q(at).unwrap_or(mixed));
        let (low, high) = (completed().fold(1.0, f64::min), completed().fold(-1.0, f64::max));
        let most = visited().map(|(child, _)| child.visits).fold(0.0, f64::max);
        let mut logits = vec![f64::NEG_INFINITY; self.children.len()];
        for (&at, q) in open.iter().zip(completed()) {
            let sigma = (50.0 + most) * 0.1 * (q - high) / (high - low).max(1e-4);
            logits[at] = self.children[at].prior.ln() + sigma;
        }
        logits
    }

    fn improved_policy(&self, is_root: bool) -> Vec<f64> {
        let weights: Vec<_> = self.improved_logits(is_root).into_iter().map(f64::exp).collect();
        weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect()
    }

    fn gumbel(&self) -> usize {
        let (policy, open) = (self.improved_policy(false), self.selectable(false));
        let visits: f64 = open.iter().map(|&at| self.children[at].visits).sum();
        argmax(open.iter().map(|&at| (at, policy[at] - self.children[at].visits / (1.0 + visits))))
    }

    fn best(&self) -> usize {
        let merit = |at: usize| {
            let (child, verdict) = (&self.children[at], self.verdict(at));
            let speed = -verdict * f64::from(child.proof.map_or(0, |(_, plies)| plies));
            [verdict, speed, child.visits, self.q(at).unwrap_or(0.0), child.prior]
        };
        (0..self.children.len())
            .rev()
            .max_by(|&a, &b| merit(a).partial_cmp(&merit(b)).unwrap())
            .unwrap()
    }

    fn evaluate(&mut self) {
        if let Some(outcome) = self.board.outcome() {
            self.proof = Some((outcome.winner().map_or(0.0, |side| [1.0, -1.0][side]), 0));
            return;
        }
        let (rules, board) = (self.board.rules(), &self.board);
        let mut observation = vec![false; Encoding::new(rules).values()];
        Encoding::new(rules).write(board, board.turn(), [], &mut observation);
        let mut logits = vec![0.0; rules.action_count() as usize];
        self.estimate = self.sign() * f64::from(answer(&observation, &mut logits));
        let (actions, weight) =
            (legal(board, Fouls::LeftOut), |at| f64::from(logits[at as usize]).exp());
        let sum: f64 = actions.iter().map(|&action| weight(action)).sum();
        let child = |&action: &u32| Self::new(after(board, action), action, weight(action) / sum);
        self.children = actions.iter().map(child).collect();
    }

    /// One simulation, through the `chosen` child if there is one. It gives the value.
    fn simulate(&mut self, method: Method, chosen: Option<usize>) -> f64 {
        let mut value = if self.visits == 0.0 {
            self.evaluate();
            self.estimate
        } else if self.proof.is_some() {
            0.0
        } else {
            let at = chosen.unwrap_or_else(|| {
                if method == Method::Puct { self.puct(false) } else { self.gumbel() }
            });
            let value = self.children[at].simulate(method, None);
            if self.verdict(at) > 0.0 || self.children.iter().all(|child| child.proof.is_some()) {
                self.proof =
                    self.children[self.best()].proof.map(|(value, plies)| (value, plies + 1));
            }
            let can_draw = self.children.iter().any(|child| matches!(child.proof, Some((0.0, _))));
            if can_draw && value * self.sign() < 0.0 { 0.0 } else { value }
        };
        self.visits += 1.0;
        if let Some((exact, _)) = self.proof {
            (value, self.total) = (exact, exact * (self.visits - 1.0));
        }
        self.total += value;
        value
    }

    /// Spends some simulations by sequential halving, and gives the winner unless the root is proved.
    fn halve(&mut self, considered: usize, left: &mut u32) -> Option<usize> {
        let mut order = self.selectable(true);
        order.sort_by(|&a, &b| self.children[b].prior.total_cmp(&self.children[a].prior));
        let mut width = considered.min(order.len());
        let share = *left as usize / (width as f64).log2().ceil().max(1.0) as usize;
        loop {
            let mut turn = 0;
            for _ in 0..(share / width).max(1) * width {
                if *left == 0 || self.proof.is_some() {
                    break;
                }
                if self.verdict(order[turn]) < 0.0 {
                    order.retain(|&at| self.verdict(at) == 0.0);
                    width = width.min(order.len());
                    turn %= width;
                }
                self.simulate(Method::Gumbel, Some(order[turn]));
                turn = (turn + 1) % width;
                *left -= 1;
            }
            self.proof.is_none().then_some(())?;
            order.retain(|&at| self.verdict(at) == 0.0);
            width = width.min(order.len());
            let logits = self.improved_logits(true);
            order[..width].sort_by(|&a, &b| logits[b].total_cmp(&logits[a]));
            if *left == 0 {
                return Some(order[0]);
            }
            width = (width / 2).max(2).min(width);
        }
    }

    /// The child to play, and the policy target for each.
    fn search(&mut self, settings: &Settings) -> (usize, Vec<f64>) {
        let mut left = settings.simulations;
        if self.visits == 0.0 {
            self.simulate(settings.method, None);
        }
        if settings.method == Method::Gumbel
            && self.proof.is_none()
            && let Some(best) = self.halve(settings.considered.unwrap() as usize, &mut left)
        {
            return (best, self.improved_policy(true));
        }
        while left > 0 && self.proof.is_none() {
            self.simulate(Method::Puct, Some(self.puct(true)));
            left -= 1;
        }
        let best = self.best();
        self.children[best].visits += f64::from(left);
        let counted =
            |at| f64::from(self.verdict(at) == self.verdict(best)) * self.children[at].visits;
        let all = || (0..self.children.len()).map(counted);
        let sum: f64 = all().sum();
        let policy =
            (0..).zip(all()).map(|(at, n)| if sum > 0.0 { n / sum } else { f64::from(at == best) });
        (best, policy.collect())
    }
}

#[test]
fn whole_games_agree_visit_for_visit() {
    const GAMES: usize = 6;
    let (mut compared, mut close) = (0, 0);
    for (rules, method) in RULES.into_iter().flat_map(|rules| METHODS.map(|method| (rules, method)))
    {
        let settings =
            Settings { method, simulations: 60, considered: Some(11), ..Settings::default() };
        let (mut search, mut batch) = (Search::new(settings).unwrap(), varied(rules, GAMES, 2));
        let actions = batch.rules().action_count() as usize;
        // A tree that has taken a close decision is not followed any further.
        let mut roots: Vec<_> =
            (0..GAMES).map(|game| Some(Node::new(grid(&batch, game), 0, 1.0))).collect();
        for _ in 0..14 {
            let found = run(&mut search, &batch);
            batch.step(&found.actions).unwrap();
            for (game, slot) in roots.iter_mut().enumerate() {
                let Some(mut root) = slot.take() else { continue };
                let (best, policy) = root.search(&settings);
                if IS_CLOSE.take() {
                    close += 1;
                    continue;
                }
                let context = format!("{rules}, {method:?}\n{}", root.board);
                let mut visits = vec![0; actions];
                root.children
                    .iter()
                    .for_each(|child| visits[child.action as usize] = child.visits as u32);
                assert_eq!(found.visits[game * actions..][..actions], visits, "{context}");
                assert_eq!(found.actions[game], root.children[best].action, "{context}");
                for (child, share) in root.children.iter().zip(policy) {
                    let own = found.policy[game * actions + child.action as usize];
                    assert!((f64::from(own) - share).abs() < 1e-3, "{context}");
                }
                let value =
                    root.sign() * root.proof.map_or(root.total / root.visits, |proof| proof.0);
                assert!((f64::from(found.values[game]) - value).abs() < 1e-5, "{context}");
                let next = root.children.swap_remove(best);
                let is_over = next.board.outcome().is_some();
                *slot = Some(if is_over { Node::new(grid(&batch, game), 0, 1.0) } else { next });
                compared += 1;
            }
        }
    }
    assert!(compared > 1700, "{compared} searches were compared, and {close} were close");
}
