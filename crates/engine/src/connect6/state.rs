//! A position as the count of each side's stones in each span.

use crate::point::{POINTS, Point, PointSet};
use crate::transposition::{stone_key, turn_key};
use kinarow_core::{Board, Direction, Move, Player, Rules, Turn};
use smallvec::SmallVec;

type Span = u16;
/// The empty points of a span.
pub(super) type Gaps = SmallVec<[Point; 4]>;
pub(super) type Threats = SmallVec<[Gaps; 8]>;
pub(super) type Points = SmallVec<[Point; 32]>;

/// State that lack so many stones or fewer are listed.
const LISTED: usize = 4;
/// What a span is worth, by the stones that it lacks. One with no stone is worth nothing.
const WORTH: [i32; 6] = [60, 26, 26, 16, 6, 1];
/// How much a stone is wanted in a span, of one's own and of the other side's.
const PRIORITY: [[i32; 6]; 2] = [[0, 0, 0, 18, 12, 5], [0, 0, 0, 22, 9, 2]];

/// What taking a stone back restores.
struct Undo {
    point: Point,
    turn: Turn,
    worth: [i32; 2],
    listed: [usize; LISTED],
}

pub(super) struct State {
    rules: Rules,
    k: usize,
    turn: Turn,
    stones_key: u64,
    taken: PointSet,
    /// The k points of each span, end to end.
    points: Vec<Point>,
    through: Vec<SmallVec<[Span; 24]>>,
    counts: Vec<[u8; 2]>,
    /// For each side, the spans that came to lack one stone, two and so on. They may have filled or
    /// been spoilt since.
    listed: [[Vec<Span>; LISTED]; 2],
    /// Of each side's spans together.
    pub(super) worth: [i32; 2],
    history: Vec<Undo>,
}

impl State {
    pub(super) fn of(board: &impl Board) -> Self {
        let (rules, mut points, mut through) =
            (board.rules(), Vec::new(), vec![SmallVec::new(); POINTS]);
        let starts = rules.size().cells().flat_map(|start| Direction::ALL.map(|way| (start, way)));
        for (span, cells) in (0..).zip(starts.filter_map(|(start, way)| rules.span(start, way))) {
            points.extend(cells.map(Point::of).inspect(|point| through[point.index()].push(span)));
        }
        let k = usize::from(rules.k());
        let mut state = Self {
            rules,
            k,
            turn: board.turn(),
            stones_key: 0,
            taken: PointSet::default(),
            counts: vec![[0; 2]; points.len() / k],
            points,
            through,
            listed: Default::default(),
            worth: [0; 2],
            history: Vec::new(),
        };
        for player in [Player::First, Player::Second] {
            board.stones(player).for_each(|cell| state.place(Point::of(cell), player));
        }
        let mut listed = std::mem::take(&mut state.listed);
        for (player, lists) in Player::ALL.into_iter().zip(&mut listed) {
            (1..)
                .zip(lists)
                .for_each(|(lack, list)| list.retain(|&span| state.lack(span, player) == lack));
        }
        Self { listed, ..state }
    }

    pub(super) fn mover(&self) -> Player {
        self.turn.player()
    }

    pub(super) fn opponent(&self) -> Player {
        self.turn.player().opponent()
    }

    pub(super) fn stones_left(&self) -> usize {
        self.turn.stones_left().into()
    }

    pub(super) fn key(&self) -> u64 {
        self.stones_key ^ turn_key(self.mover(), self.turn.stones_left())
    }

    /// Plays on an empty point.
    pub(super) fn make(&mut self, point: Point) {
        let Self { turn, worth, .. } = *self;
        let listed = self.listed[turn.player()].each_ref().map(Vec::len);
        self.history.push(Undo { point, turn, worth, listed });
        self.place(point, turn.player());
        self.turn = turn.after(Move::Place(point.cell()), self.rules);
    }

    fn place(&mut self, point: Point, player: Player) {
        self.taken.set(point, true);
        self.stones_key ^= stone_key(point, player);
        let worth =
            |count: u8| if count == 0 { 0 } else { WORTH[(self.k - usize::from(count)).min(5)] };
        for &span in &self.through[point.index()] {
            let counts = &mut self.counts[usize::from(span)];
            let [own, other] = [counts[player], counts[player.opponent()]];
            counts[player] += 1;
            if other == 0 {
                self.worth[player] += worth(own + 1) - worth(own);
                let lack = self.k - usize::from(own + 1);
                self.listed[player]
                    .get_mut(lack.wrapping_sub(1))
                    .into_iter()
                    .for_each(|list| list.push(span));
            } else if own == 0 {
                self.worth[player.opponent()] -= worth(other);
            }
        }
    }

    pub(super) fn undo(&mut self) {
        let Some(Undo { point, turn, worth, listed }) = self.history.pop() else { return };
        let player = turn.player();
        (self.turn, self.worth) = (turn, worth);
        self.taken.set(point, false);
        self.stones_key ^= stone_key(point, player);
        self.through[point.index()]
            .iter()
            .for_each(|&span| self.counts[usize::from(span)][player] -= 1);
        self.listed[player].iter_mut().zip(listed).for_each(|(list, length)| list.truncate(length));
    }

    /// The stones that `player` lacks in a span; more than any board has if it is spoilt.
    fn lack(&self, span: Span, player: Player) -> usize {
        let counts = self.counts[usize::from(span)];
        if counts[player.opponent()] == 0 {
            self.k - usize::from(counts[player])
        } else {
            usize::MAX
        }
    }

    fn gaps(&self, span: Span) -> impl Iterator<Item = Point> {
        let points = self.points[usize::from(span) * self.k..][..self.k].iter().copied();
        points.filter(|&point| !self.taken.has(point))
    }

    /// The gaps of each span in which `player` lacks so many stones at most, the fullest first.
    pub(super) fn lacking(&self, player: Player, most: usize) -> impl Iterator<Item = Gaps> {
        (1..=most).zip(&self.listed[player]).flat_map(move |(lack, list)| {
            let spans = list.iter().filter(move |&&span| self.lack(span, player) == lack);
            spans.map(|&span| self.gaps(span).collect())
        })
    }

    pub(super) fn threats(&self, player: Player) -> Threats {
        self.lacking(player, 2).collect()
    }

    /// The stones with which the side to move wins in this turn.
    pub(super) fn win(&self) -> Option<Gaps> {
        self.lacking(self.mover(), self.stones_left()).next()
    }

    /// The next stones with which the side to move can still block all these threats in its turn.
    pub(super) fn blocks(&self, threats: &[Gaps]) -> Gaps {
        let mut blocks = threats.first().cloned().unwrap_or_default();
        blocks.retain(|&mut block| {
            let mut rest = threats.iter().filter(|threat| !threat.contains(&block));
            if self.stones_left() > 1 { takes_one_stone(rest) } else { rest.next().is_none() }
        });
        blocks
    }

    /// Each point that adds to a span or spoils one, and how much the side to move wants it.
    pub(super) fn rated_moves(&self) -> Vec<(Point, i32)> {
        let (mut priority, mut seen) = ([0; POINTS], PointSet::default());
        for (span, counts) in (0..).zip(&self.counts) {
            if (counts[0] == 0) != (counts[1] == 0) {
                let is_opponents = counts[self.mover()] == 0;
                let lack = self.k - usize::from(counts[0] + counts[1]);
                for point in self.gaps(span) {
                    priority[point.index()] += PRIORITY[usize::from(is_opponents)][lack.min(5)];
                    seen.set(point, true);
                }
            }
        }
        seen.iter().map(|point| (point, priority[point.index()])).collect()
    }
}

/// Whether one stone blocks all these threats.
pub(super) fn takes_one_stone<'a>(mut threats: impl Iterator<Item = &'a Gaps> + Clone) -> bool {
    let Some(first) = threats.next() else { return true };
    first.iter().any(|block| threats.clone().all(|threat| threat.contains(block)))
}
