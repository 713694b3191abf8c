//! What can be won or lost in one turn, anywhere on the board. This runs whatever the limit, in time
//! that follows the stones, and has the last word over a search that saw only a window.

use crate::analysis::Analysis;
use crate::cover::{Gaps, MOST_MISSING, can_block};
use crate::fouls;
use crate::score::Score;
use crate::view::{StoneLists, around};
use kinarow_core::{Board, Cell, Direction, Move, Player, Rules, Size, Stones};
use std::cmp::Reverse;

/// What a move allows at once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Safety {
    /// It loses on the spot, as a foul or a misère run does.
    Fatal,
    /// It may be a foul, but is too tangled to judge.
    Tangled,
    /// It leaves the other side a win in its next turn.
    Unsafe,
    Safe,
}

pub(crate) struct Tactics<'a, B> {
    board: &'a B,
    stones: &'a StoneLists,
    /// The other side's wins in one turn, even those that gravity does not allow yet.
    dangers: Vec<Gaps<Cell>>,
}

impl<'a, B: Board> Tactics<'a, B> {
    pub(crate) fn of(board: &'a B, stones: &'a StoneLists) -> Self {
        let (opponent, turn) = (board.to_move().opponent(), board.rules().stones_per_turn());
        Self { board, stones, dangers: wins(board, opponent, &stones[opponent], turn) }
    }

    /// The quickest win within this turn.
    pub(crate) fn win(&self) -> Option<Analysis> {
        let (board, mover) = (self.board, self.board.to_move());
        let wins = wins(board, mover, &self.stones[mover], board.turn().stones_left());
        let playable = wins.into_iter().filter(|gaps| is_playable(board.rules(), board, gaps));
        let gaps = playable.min_by_key(Gaps::len)?;
        let line = gaps.iter().map(|&cell| cell.into()).collect();
        Some(Analysis::along(line, Score::Win { plies: gaps.len() as u32 }).proved())
    }

    /// A cell on which the other side would win, were it to move.
    pub(crate) fn urgent(&self) -> Option<Cell> {
        let is_live = |gaps: &&Gaps<Cell>| is_playable(self.board.rules(), self.board, gaps);
        self.dangers.iter().find(is_live).map(|gaps| gaps[0])
    }

    /// Of a legal cell.
    pub(crate) fn safety(&self, cell: Cell) -> Safety {
        let (rules, mover) = (self.board.rules(), self.board.to_move());
        let after = WithStone { stones: self.board, cell, player: mover };
        let ends_game = |way| rules.run(&after, cell, way).and_then(|run| rules.ends_game(run));
        match fouls::is_foul(rules, self.board, mover, cell) {
            Err(_) => return Safety::Tangled,
            Ok(true) => return Safety::Fatal,
            Ok(false) if Direction::ALL.into_iter().any(|way| ends_game(way).is_some()) => {
                return if rules.is_misere() { Safety::Fatal } else { Safety::Safe };
            }
            Ok(false) => {}
        }
        let remains = |gaps: &&Gaps<Cell>| {
            is_playable(rules, &after, gaps) && rules.would_win(&after, mover.opponent(), gaps)
        };
        let left: Vec<_> = self.dangers.iter().filter(remains).cloned().collect();
        let stones = usize::from(self.board.turn().stones_left()) - 1;
        if can_block(&left, &[], stones) { Safety::Safe } else { Safety::Unsafe }
    }

    /// A move that is as safe as any, found with no search.
    pub(crate) fn safest(&self) -> (Analysis, Safety) {
        let (board, rules) = (self.board, self.board.rules());
        let is_legal = |&cell: &Cell| board.is_vacant(cell) && is_playable(rules, board, &[cell]);
        // Under `blockable`, a stone past either end of a run can stop it too.
        let reach = if rules.is_blockable() { i32::from(rules.k()) } else { 0 };
        let in_line = self.urgent().into_iter().flat_map(|cell| {
            let along = move |way| (-reach..=reach).filter_map(move |n| rules.step(cell, way, n));
            Direction::ALL.into_iter().flat_map(along)
        });
        let blocks = || self.dangers.iter().flatten().copied().chain(in_line.clone());
        let near = self.stones[board.to_move()].iter().flat_map(|&stone| around(rules, stone));
        let can_be_safe = self.urgent().is_none()
            || blocks().filter(is_legal).any(|cell| self.safety(cell) == Safety::Safe);
        let enough = if can_be_safe { Safety::Safe } else { Safety::Unsafe };
        let likely = self.urgent().into_iter().flat_map(|_| blocks()).chain(near).filter(is_legal);
        let mut best = None;
        for cell in likely.chain(board.legal_cells()) {
            let safety = self.safety(cell);
            best = best.filter(|&(_, known)| known >= safety).or(Some((cell, safety)));
            if safety >= enough {
                break;
            }
        }
        let (cell, safety) = best.expect("an unfinished game has a legal cell");
        let analysis = match safety {
            Safety::Fatal | Safety::Tangled if rules.allows_pass() => {
                Analysis::of(Move::Pass, Score::Estimate(0))
            }
            Safety::Fatal => Analysis::of(cell.into(), Score::Loss { plies: 1 }).proved(),
            _ => Analysis::of(cell.into(), Score::Estimate(0)),
        };
        (analysis, safety)
    }

    /// Drops the moves that lose on the spot, and scores those that lose to the next turn, where a
    /// search did not see that.
    pub(crate) fn correct(&self, lines: &mut Vec<Analysis>) {
        let safety = |line: &Analysis| match line.best.cell() {
            Some(cell) if !line.is_proved => self.safety(cell),
            _ => Safety::Safe,
        };
        lines.retain(|line| safety(line) >= Safety::Unsafe);
        let (rules, left) = (self.board.rules(), self.board.turn().stones_left());
        // With stones to spare, a run may still be stopped at its ends.
        if left > 1 && rules.is_blockable() {
            return;
        }
        let longest = u32::from(left + rules.stones_per_turn());
        for line in lines.iter_mut().filter(|line| safety(line) == Safety::Unsafe) {
            if !matches!(line.score, Score::Loss { plies } if plies <= longest) {
                let score = Score::Loss { plies: longest };
                *line = Analysis { depth: line.depth, ..Analysis::of(line.best, score) };
            }
        }
        lines.sort_by_key(|line| Reverse(safety(line)));
    }
}

/// The ways in which `player` could extend its `own` stones to a win with so many more, gravity aside.
fn wins(board: &impl Board, player: Player, own: &[Cell], stones: u16) -> Vec<Gaps<Cell>> {
    let (rules, most) = (board.rules(), usize::from(stones).min(MOST_MISSING));
    let gaps_from = |start, direction| {
        let mut gaps = Gaps::new();
        for cell in rules.span(start, direction)? {
            match board.stone(cell) {
                None if gaps.len() < most => gaps.push(cell),
                stone if stone == Some(player) => {}
                _ => return None,
            }
        }
        gaps.sort_unstable_by_key(|cell: &Cell| cell.row);
        rules.would_win(board, player, &gaps).then_some(gaps)
    };
    let mut wins = Vec::new();
    for (stone, direction) in own.iter().flat_map(|&stone| Direction::ALL.map(|way| (stone, way))) {
        // Each span is found once, from its first stone.
        let behind = (1..=most as i32).map_while(|back| rules.step(stone, direction, -back));
        let starts = behind.take_while(|&cell| board.is_vacant(cell)).chain([stone]);
        wins.extend(starts.filter_map(|start| gaps_from(start, direction)));
    }
    wins
}

/// Whether gravity lets these cells be played, bottom first.
fn is_playable(rules: Rules, stones: &impl Stones, cells: &[Cell]) -> bool {
    let rests = |&cell: &Cell| {
        let mut below = (0..cell.row).rev().map(|row| Cell { row, ..cell });
        let support = below.find(|&below| !stones.is_blocked(below));
        support.is_none_or(|below| stones.stone(below).is_some() || cells.contains(&below))
    };
    !rules.has_gravity() || cells.iter().all(rests)
}

/// Some stones, and one more.
pub(crate) struct WithStone<'a, S> {
    pub(crate) stones: &'a S,
    pub(crate) cell: Cell,
    pub(crate) player: Player,
}

impl<S: Stones> Stones for WithStone<'_, S> {
    fn size(&self) -> Size {
        self.stones.size()
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        if cell == self.cell { Some(self.player) } else { self.stones.stone(cell) }
    }

    fn blocked_count(&self) -> usize {
        self.stones.blocked_count()
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        self.stones.is_blocked(cell)
    }
}
