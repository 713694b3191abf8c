//! The spans that one turn could fill, and the moves that stop them.

use super::state::{State, Support};
use crate::cover::{self, MOST_MISSING, can_block};
use crate::tactics::WithStone;
use kinarow_core::spans::Point;
use kinarow_core::{Direction, Player};
use smallvec::SmallVec;

pub(super) type Gaps = cover::Gaps<Point>;
pub(super) type Threats = SmallVec<[Gaps; 8]>;
pub(super) type Points = SmallVec<[Point; 32]>;

impl State {
    /// The gaps of each span that `player` would win by filling with so many stones at most, the fullest
    /// first. Gravity may not allow that yet.
    pub(super) fn lacking(&self, player: Player, most: usize) -> impl Iterator<Item = Gaps> {
        let most = if self.is_misere { 0 } else { most.min(MOST_MISSING) };
        let spans = (1..most + 1).flat_map(move |lack| self.spans.lacking(player, lack));
        spans.map(|span| self.spans.gaps(span).collect()).filter(move |gaps: &Gaps| {
            self.referee.as_ref().is_none_or(|referee| {
                let cells: cover::Gaps<_> = gaps.iter().map(|&gap| referee.cell(gap)).collect();
                referee.rules.would_win(&referee.stones, player, &cells)
            })
        })
    }

    fn can_fill(&self, gaps: &Gaps) -> bool {
        let rests = |&gap: &Point| {
            self.is_playable(gap)
                || matches!(self.supports[gap as usize], Support::Point(below) if gaps.contains(&below))
        };
        !self.has_gravity || gaps.iter().all(rests)
    }

    /// The stones with which the side to move wins in this turn, in an order that can be played.
    pub(super) fn win(&self) -> Option<Gaps> {
        let mut gaps =
            self.lacking(self.mover(), self.now.left).find(|gaps| self.can_fill(gaps))?;
        gaps.sort_unstable();
        Some(gaps)
    }

    /// Whether a stone on this playable point ends the game. Under misère it then loses.
    pub(super) fn ends_game(&self, point: Point) -> bool {
        let player = self.mover();
        self.spans.through(point).iter().any(|&span| self.spans.lack(span, player) == 1)
            && self.referee.as_ref().is_none_or(|referee| {
                let (rules, cell) = (referee.rules, referee.cell(point));
                let after = WithStone { stones: &referee.stones, cell, player };
                let ending = |way| rules.ends_game(rules.run(&after, cell, way)?);
                Direction::ALL.into_iter().any(|way| ending(way).is_some())
            })
    }

    /// The threats that the side to move must block. With gravity and several stones a turn, the order
    /// of the blocks matters, so those are left for the search to find.
    pub(super) fn dangers(&self) -> Threats {
        let stones = self.stones_per_turn;
        let most = if self.has_gravity && stones > 1 { 0 } else { stones };
        self.lacking(self.opponent(), most).filter(|gaps| self.can_fill(gaps)).collect()
    }

    /// The next stones with which the side to move may still block all these threats in its turn.
    pub(super) fn blocks(&self, threats: &[Gaps]) -> Points {
        let Some(first) = threats.first() else { return Points::new() };
        let mut blocks = Points::from_slice(first);
        match self.referee.as_ref().filter(|referee| referee.rules.is_blockable()) {
            None => blocks.retain(|&mut block| can_block(threats, &[block], self.now.left - 1)),
            // A stone past either end of the run may stop it too.
            Some(referee) => {
                let (rules, k) = (referee.rules, i32::from(referee.rules.k()));
                for (way, steps) in Direction::ALL.iter().flat_map(|&way| [(way, -1), (way, 1)]) {
                    let ray =
                        (1..=k).map_while(|n| rules.step(referee.cell(first[0]), way, n * steps));
                    let mut points =
                        ray.filter_map(|cell| Some(rules.size().index(cell)? as Point));
                    let is_run = |&at: &Point| {
                        first.contains(&at) || self.spans.stone(at) == Some(self.opponent())
                    };
                    let end = points.find(|point| !is_run(point));
                    blocks
                        .extend(end.filter(|&end| self.is_playable(end) && !blocks.contains(&end)));
                }
            }
        }
        blocks
    }

    /// At one stone a turn, if the other side has a *fork*, which is a move that makes two threats: the
    /// moves after which it has none.
    pub(super) fn fork_defences(&self) -> Option<Points> {
        let is_blockable =
            self.referee.as_ref().is_some_and(|referee| referee.rules.is_blockable());
        if self.stones_per_turn > 1 || self.has_gravity || is_blockable {
            return None;
        }
        // Each move that makes a threat, with the point that would then win.
        let mut pairs = SmallVec::<[(Point, Point); 32]>::new();
        for gaps in self.lacking(self.opponent(), 2) {
            if let [a, b] = gaps[..] {
                pairs.extend([(a, b), (b, a)]);
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let mut defences: Option<Points> = None;
        for fork in pairs.chunk_by(|a, b| a.0 == b.0).filter(|threats| threats.len() > 1) {
            let spoilers = [fork[0].0, fork[0].1, fork[1].1];
            let spoilers = &spoilers[..if fork.len() == 2 { 3 } else { 1 }];
            let common = defences.get_or_insert_with(|| Points::from_slice(spoilers));
            common.retain(|point| spoilers.contains(point));
        }
        defences
    }

    /// Adds the moves that make a threat at one stone a turn. They put off the other side's fork.
    pub(super) fn add_threatening_moves(&self, moves: &mut Points) {
        for point in self.lacking(self.mover(), 2).flatten() {
            if !moves.contains(&point) {
                moves.push(point);
            }
        }
    }
}
