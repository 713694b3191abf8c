//! A position as a table of spans, with the turn, the key and each side's worth kept up to date.

use super::evaluation::Weights;
use crate::transposition::{blocked_key, stone_key, turn_key};
use crate::view::View;
use kinarow_core::spans::{MAX_LENGTH, Point, Span, Spans};
use kinarow_core::{Arrangement, Cell, LineGame, Player, Rules, Stones};

/// What a stone on a point rests on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Support {
    /// The floor, or nothing where there is no gravity.
    Always,
    Point(Point),
    /// The point is blocked.
    Never,
}

/// What a move changes besides the table. Taking the move back restores a copy.
#[derive(Clone, Copy)]
pub(super) struct Snapshot {
    pub(super) mover: Player,
    /// The stones that the mover still places in this turn.
    pub(super) left: usize,
    pub(super) empty: usize,
    /// Of each side's spans together.
    pub(super) worth: [i32; 2],
    stones_key: u64,
    touched: usize,
}

/// The board behind the table, for rules under which not every full span ends the game.
pub(super) struct Referee {
    pub(super) rules: Rules,
    pub(super) stones: Arrangement,
}

impl Referee {
    pub(super) fn cell(&self, point: Point) -> Cell {
        self.rules.size().cell(point as usize).expect("each point is a cell")
    }
}

pub(crate) struct State {
    pub(super) spans: Spans,
    pub(super) now: Snapshot,
    pub(super) stones_per_turn: usize,
    pub(super) has_gravity: bool,
    pub(super) is_misere: bool,
    pub(super) referee: Option<Referee>,
    pub(super) supports: Vec<Support>,
    /// Under gravity, the top of each point's column, and how many points lie above it.
    pub(super) columns: Vec<(Point, usize)>,
    /// The spans with a stone in them, less some that hold both sides'.
    pub(super) touched: Vec<Span>,
    pub(super) weights: &'static Weights,
    history: Vec<Snapshot>,
}

impl State {
    pub(crate) fn of_view(view: &View) -> Self {
        let View { rules, turn, ref stones, .. } = *view;
        let size = rules.size();
        let support = |cell: Cell| {
            let rows = if rules.has_gravity() { 0..cell.row } else { 0..0 };
            let below =
                rows.rev().map(|row| Cell { row, ..cell }).find(|&at| !stones.is_blocked(at));
            match below.and_then(|below| size.index(below)) {
                _ if stones.is_blocked(cell) => Support::Never,
                Some(below) => Support::Point(below as Point),
                None => Support::Always,
            }
        };
        let is_plain = !(rules.is_exact() || rules.is_blockable() || rules.is_renju());
        Self {
            has_gravity: rules.has_gravity(),
            is_misere: rules.is_misere(),
            referee: (!is_plain).then(|| Referee { rules, stones: stones.clone() }),
            ..Self::new(
                Spans::of(rules, stones),
                size.cells().map(support).collect(),
                (turn.player(), turn.stones_left().into()),
                rules.stones_per_turn().into(),
            )
        }
    }

    pub(crate) fn of_lines(game: &LineGame) -> Self {
        let cells = 0..game.cell_count() as Point;
        let supports = cells.map(|cell| game.below(cell).map_or(Support::Always, Support::Point));
        let state = Self::new(game.to_spans(), supports.collect(), (game.to_move(), 1), 1);
        Self { has_gravity: game.has_gravity(), ..state }
    }

    fn new(
        spans: Spans,
        supports: Vec<Support>,
        (mover, left): (Player, usize),
        stones_per_turn: usize,
    ) -> Self {
        let weights = Weights::of(stones_per_turn);
        let mut now = Snapshot { mover, left, empty: 0, worth: [0; 2], stones_key: 0, touched: 0 };
        let mut columns: Vec<_> = (0..supports.len() as Point).map(|point| (point, 0)).collect();
        for (index, &support) in supports.iter().enumerate().rev() {
            match spans.stone(index as Point) {
                Some(player) => now.stones_key ^= stone_key(index, player),
                None if support == Support::Never => now.stones_key ^= blocked_key(index),
                None => now.empty += 1,
            }
            if let Support::Point(below) = support {
                columns[below as usize] = (columns[index].0, columns[index].1 + 1);
            }
        }
        let mut touched = Vec::new();
        for span in spans.all() {
            if let Some((owner, lack)) = owner(&spans, span) {
                now.worth[owner] += weights.worth(lack, spans.points(span).len());
                touched.push(span);
            }
        }
        Self {
            spans,
            now: Snapshot { touched: touched.len(), ..now },
            stones_per_turn,
            has_gravity: false,
            is_misere: false,
            referee: None,
            supports,
            columns,
            touched,
            weights,
            history: Vec::new(),
        }
    }

    pub(super) fn mover(&self) -> Player {
        self.now.mover
    }

    pub(super) fn opponent(&self) -> Player {
        self.now.mover.opponent()
    }

    pub(super) fn key(&self) -> u64 {
        self.now.stones_key ^ turn_key(self.now.mover, self.now.left as u16)
    }

    /// Whether a stone can be placed here now.
    pub(super) fn is_playable(&self, point: Point) -> bool {
        self.spans.stone(point).is_none()
            && match self.supports[point as usize] {
                Support::Always => true,
                Support::Point(below) => self.spans.stone(below).is_some(),
                Support::Never => false,
            }
    }

    /// Plays on a playable point.
    pub(super) fn make(&mut self, point: Point) {
        self.history.push(self.now);
        let Self { spans, now, weights, touched, .. } = self;
        let (mover, opponent) = (now.mover, now.mover.opponent());
        for &span in spans.through(point) {
            let (own, other) = (spans.lack(span, mover), spans.lack(span, opponent));
            if own == other && own <= MAX_LENGTH {
                now.worth[mover] += weights.worth(own - 1, own);
                touched.push(span);
            } else if own <= MAX_LENGTH {
                now.worth[mover] += weights.gain(own);
            } else if other <= MAX_LENGTH {
                now.worth[opponent] -= weights.worth(other, spans.points(span).len());
            }
        }
        spans.place(point, mover);
        now.stones_key ^= stone_key(point as usize, mover);
        (now.empty, now.touched, now.left) = (now.empty - 1, touched.len(), now.left - 1);
        if now.left == 0 {
            (now.mover, now.left) = (opponent, self.stones_per_turn);
        }
        if let Some(referee) = &mut self.referee {
            _ = referee.stones.place(referee.cell(point), mover);
        }
    }

    pub(super) fn undo(&mut self) {
        let (Some(before), Some(point)) = (self.history.pop(), self.spans.undo()) else { return };
        self.now = before;
        self.touched.truncate(before.touched);
        if let Some(referee) = &mut self.referee {
            referee.stones.lift(referee.cell(point));
        }
    }
}

/// The one side with stones in a span, and how many it lacks.
#[inline]
pub(super) fn owner(spans: &Spans, span: Span) -> Option<(Player, usize)> {
    match Player::ALL.map(|player| spans.lack(span, player)) {
        [lack @ ..=MAX_LENGTH, other] if other > MAX_LENGTH => Some((Player::First, lack)),
        [other, lack @ ..=MAX_LENGTH] if other > MAX_LENGTH => Some((Player::Second, lack)),
        _ => None,
    }
}
