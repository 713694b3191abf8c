//! A position that keeps each empty cell's shapes and the threats up to date, and the network's
//! view of it on demand.

use super::change::{self, Change, Crosses};
use super::features::{self, Danger, Side};
use super::line::Lines;
use super::model::Tables;
use super::network::{Accumulator, Evaluation, Network};
use super::patterns::{CrossThreat, Patterns};
use super::point::{POINTS, Point, PointSet};
use super::shape::Cross;
use super::threat::Threat;
use crate::fouls;
use crate::transposition::{blocked_key, stone_key, turn_key};
use crate::view::View;
use kinarow_core::{Direction, Player, Rules, Stones};

/// What a move changes besides stones and shapes. Taking the move back restores a copy.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Snapshot {
    key: u64,
    mover: Player,
    /// Each side's last stone, if the search or the trainer placed it.
    last: [Option<Point>; 2],
    /// How many cells offer each side each threat. That of [`Threat::None`] means nothing.
    threats: [[i16; Threat::COUNT]; 2],
    /// Where each side makes a four or better.
    fours: [PointSet; 2],
    /// The cells near a stone.
    near: PointSet,
}

impl Snapshot {
    /// Keeps the threats up to date with a cell's crosses.
    #[inline(always)]
    fn recount(&mut self, patterns: &Patterns, point: Point, old: [Cross; 2], new: [Cross; 2]) {
        for owner in Player::ALL {
            let [old, new] = [old, new].map(|at| patterns.cross_threat(owner, at[owner]).threat);
            if old != new {
                self.threats[owner][old as usize] -= 1;
                self.threats[owner][new as usize] += 1;
                self.fours[owner].set(point, new >= Threat::Four);
            }
        }
    }
}

pub(super) struct State<'a> {
    pub(super) rules: Rules,
    pub(super) patterns: &'a Patterns,
    pub(super) network: &'a Network,
    pub(super) lines: Lines,
    pub(super) empty: PointSet,
    crosses: Crosses,
    now: Snapshot,
    /// The network's first layer. It lags behind `history` until it is asked.
    accumulator: Accumulator<'a>,
    /// Of the position in hand, once it has been asked for.
    evaluation: Option<Evaluation>,
    /// For each move: its point, the snapshot before it, and the length that `changes` had.
    history: Vec<(Point, Snapshot, usize)>,
    changes: Vec<Change>,
    /// Whether some point was taken for a foul because it could not be judged.
    pub(super) met_tangle: std::cell::Cell<bool>,
}

impl<'a> State<'a> {
    pub(super) fn new(tables: &'a Tables, view: &View) -> Self {
        let (patterns, network) = (&*tables.patterns, &tables.network);
        let (board, mover) = (&view.stones, view.turn.player());
        let mut lines = Lines::new(board);
        for player in Player::ALL {
            board.stones(player).for_each(|cell| lines.toggle(Point::of(cell), player));
        }
        let mut state = Self {
            rules: view.rules,
            patterns,
            network,
            accumulator: Accumulator::new(
                network,
                board.empty_cells().map(Point::of).map(|at| (at, patterns.rows(&lines, at))),
            ),
            evaluation: None,
            lines,
            empty: PointSet::default(),
            crosses: [[Cross::default(); 2]; POINTS],
            now: Snapshot {
                key: (board.blocked().map(|cell| blocked_key(Point::of(cell).index())))
                    .fold(turn_key(mover, 1), |key, blocked| key ^ blocked),
                mover,
                last: [None; 2],
                threats: Default::default(),
                fours: Default::default(),
                near: PointSet::default(),
            },
            history: Vec::new(),
            changes: Vec::new(),
            met_tangle: false.into(),
        };
        for player in Player::ALL {
            for point in board.stones(player).map(Point::of) {
                state.now.key ^= stone_key(point.index(), player);
                state.note_stone(point);
            }
        }
        for point in board.empty_cells().map(Point::of) {
            state.empty.set(point, true);
            let crosses =
                Direction::ALL.iter().fold([Cross::default(); 2], |crosses, &direction| {
                    let shapes =
                        patterns.shapes.get(state.lines.stretch(point, direction).segment(0));
                    Player::ALL.map(|player| crosses[player].with(direction, shapes[player]))
                });
            state.crosses[point.index()] = crosses;
            state.now.recount(patterns, point, Default::default(), crosses);
        }
        state
    }

    /// Plays on an empty point.
    pub(super) fn make(&mut self, point: Point) {
        let (mover, patterns) = (self.now.mover, self.patterns);
        let kept = self.changes.len();
        self.history.push((point, self.now, kept));
        self.evaluation = None;
        self.now.key = self.key_after(point);
        change::place(
            (point, mover),
            (patterns, &self.lines),
            &mut self.crosses,
            &mut self.changes,
        );
        self.lines.toggle(point, mover);
        self.note_stone(point);
        self.now.last[mover] = Some(point);
        self.now.mover = mover.opponent();
        // Apart from the loop above, so that a wrong guess at a branch here does not hold up its loads.
        for &Change { point, before, .. } in &self.changes[kept..] {
            self.now.recount(patterns, point, before, self.crosses[point.index()]);
        }
    }

    /// Takes the last move back.
    pub(super) fn undo(&mut self) {
        let Some(&(point, ref before, kept)) = self.history.last() else { return };
        self.now = *before;
        self.history.truncate(self.history.len() - 1);
        self.evaluation = None;
        if self.accumulator.applied() > self.history.len() {
            self.accumulator.undo();
        }
        self.lines.toggle(point, self.now.mover);
        self.empty.set(point, true);
        for Change { point, before, .. } in self.changes.drain(kept..) {
            self.crosses[point.index()] = before;
        }
    }

    fn note_stone(&mut self, point: Point) {
        self.empty.set(point, false);
        self.now.near.add_around(point);
    }

    pub(super) fn key(&self) -> u64 {
        self.now.key
    }

    /// The key that a move would lead to.
    pub(super) fn key_after(&self, point: Point) -> u64 {
        let turns = turn_key(Player::First, 1) ^ turn_key(Player::Second, 1);
        self.now.key ^ stone_key(point.index(), self.now.mover) ^ turns
    }

    pub(super) fn mover(&self) -> Player {
        self.now.mover
    }

    pub(super) fn opponent(&self) -> Player {
        self.now.mover.opponent()
    }

    pub(super) fn last(&self, player: Player) -> Option<Point> {
        self.now.last[player]
    }

    /// The empty cells near a stone.
    pub(super) fn near(&self) -> PointSet {
        self.now.near.intersection(&self.empty)
    }

    /// Where `player` makes a four or better.
    pub(super) fn fours(&self, player: Player) -> &PointSet {
        &self.now.fours[player]
    }

    pub(super) fn cross(&self, player: Player, point: Point) -> Cross {
        self.crosses[point.index()][player]
    }

    pub(super) fn cross_threat(&self, player: Player, point: Point) -> &'a CrossThreat {
        self.patterns.cross_threat(player, self.cross(player, point))
    }

    pub(super) fn can_make(&self, player: Player, threat: Threat) -> bool {
        self.now.threats[player][threat as usize] > 0
    }

    /// Where `player` makes just this threat, which is a four or better.
    pub(super) fn making(&self, player: Player, threat: Threat) -> impl Iterator<Item = Point> {
        self.fours(player)
            .iter()
            .filter(move |&point| self.cross_threat(player, point).threat == threat)
    }

    /// The strongest threat, short of a five, that `player` can make.
    pub(super) fn strongest(&self, player: Player) -> Threat {
        [
            Threat::Unstoppable,
            Threat::FourThree,
            Threat::DoubleThree,
            Threat::FourAndMore,
            Threat::Four,
        ]
        .into_iter()
        .find(|&threat| self.can_make(player, threat))
        .unwrap_or_default()
    }

    pub(super) fn danger(&self) -> Danger {
        if self.can_make(self.opponent(), Threat::Unstoppable) {
            Danger::Unstoppable
        } else if self.can_make(self.opponent(), Threat::FourThree) {
            Danger::FourThree
        } else {
            Danger::None
        }
    }

    /// Whether the side to move would lose by playing here, or might.
    pub(super) fn is_foul(&self, point: Point) -> bool {
        self.cross_threat(self.mover(), point).may_be_foul
            && fouls::is_foul(self.rules, &self.lines, self.mover(), point.cell())
                .inspect_err(|_| self.met_tangle.set(true))
                .unwrap_or(true)
    }

    /// The network is trained on positions in which nobody can win outright.
    pub(super) fn evaluation(&mut self) -> Evaluation {
        if let Some(known) = self.evaluation {
            return known;
        }
        self.catch_up(self.history.len().saturating_sub(1));
        let (mover, presence) = (self.mover(), self.presence());
        let last = &self.changes[self.start_of(self.accumulator.applied())..];
        *self.evaluation.insert(self.accumulator.evaluation(last, mover, presence))
    }

    /// The evaluation, once the accumulator has caught up with the position.
    pub(super) fn evaluate_fully(&mut self) -> Evaluation {
        self.catch_up(self.history.len());
        self.evaluation()
    }

    /// It is up to date only after [`evaluate_fully`](Self::evaluate_fully).
    pub(super) fn accumulator(&self) -> &Accumulator<'a> {
        &self.accumulator
    }

    fn catch_up(&mut self, moves: usize) {
        for number in self.accumulator.applied()..moves {
            let changes = self.start_of(number)..self.start_of(number + 1);
            self.accumulator.apply(&self.changes[changes]);
        }
    }

    /// Where the changes of the move with this number start, or would.
    fn start_of(&self, number: usize) -> usize {
        self.history.get(number).map_or(self.changes.len(), |&(_, _, start)| start)
    }

    /// The features of the position that belong to no cell.
    pub(super) fn presence(&self) -> [usize; 2] {
        Side::both(self.mover())
            .map(|(side, player)| features::presence(side, self.strongest(player)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kinarow_core::{Board, Grid, Outcome};

    #[test]
    fn updates_agree_with_a_fresh_start_and_with_core() {
        let mut rng = fastrand::Rng::with_seed(1);
        for rules in [
            "gomoku,32x6",
            "standard,9x9",
            "caro,9x9",
            "gomoku,8x8,blockable",
            "renju,10x10",
            "omok,10x10",
        ] {
            let rules: Rules = rules.parse().unwrap();
            let tables = &Tables::new(rules, &crate::Model::default());
            for game in 0..40 {
                let mut board = Grid::new(rules);
                let blocked = rules.size().cells().filter(|_| game % 2 == 1 && rng.u8(..12) == 0);
                board.block(blocked).unwrap();
                let mut state = State::new(tables, &View::whole(&board));
                let start = (state.now, state.crosses, state.evaluation());
                loop {
                    let mut fresh = State::new(tables, &View::whole(&board));
                    assert_eq!(Snapshot { last: [None; 2], ..state.now }, fresh.now, "{board}");
                    assert_eq!(state.crosses, fresh.crosses, "{board}");
                    if rng.bool() {
                        assert_eq!(state.evaluation(), fresh.evaluation(), "{board}");
                    }
                    let mut quiet = Vec::new();
                    for cell in board.empty_cells() {
                        let (point, mover) = (Point::of(cell), board.to_move());
                        let outcome = board.clone().play(cell).unwrap();
                        let wins = state.cross_threat(mover, point).threat == Threat::Five;
                        assert_eq!(wins, outcome == Some(Outcome::Win(mover)), "{cell}\n{board}");
                        let loses = outcome == Some(Outcome::Win(mover.opponent()));
                        assert_eq!(state.is_foul(point), loses, "{cell}\n{board}");
                        quiet.extend(outcome.is_none().then_some(cell));
                    }
                    let Some(cell) = rng.choice(quiet) else { break };
                    board.play(cell).unwrap();
                    state.make(Point::of(cell));
                }
                (0..board.stone_count()).for_each(|_| state.undo());
                assert_eq!((state.now, state.crosses, state.evaluation()), start);
            }
        }
    }
}
