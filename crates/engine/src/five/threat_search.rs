//! Victory by continuous fours (VCF) and by continuous threats (VCT). The attacker plays only moves
//! that must be answered, and the defender tries every answer, so these searches see far.

use super::features::Danger;
use super::moves::{self, Candidate};
use super::point::Point;
use super::search::{Halt, MAX_PLY, Search};
use super::threat::Threat;
use super::weights::UNIT;
use crate::score::{Value, WIN};
use crate::transposition::{Bound, Entry, FAILED_ATTACK};

/// The value of the attacker's win, if one was found.
type Proof = Result<Option<Value>, Halt>;

/// How many fours in a row a leaf of the main search tries.
const MAX_FOURS: i32 = 12;

impl Search<'_, '_> {
    /// Looks for a win by fours alone, each building on the one before. The side to move neither
    /// wins outright nor faces a four.
    pub(super) fn vcf(&mut self, ply: i32) -> Proof {
        self.next_four(None, MAX_FOURS, ply)
    }

    fn next_four(&mut self, previous: Option<Point>, left: i32, ply: i32) -> Proof {
        let attacker = self.state.mover();
        // Any four may need a block that is forbidden.
        let may_trap = self.state.rules.restricts(attacker.opponent());
        let kinds = [Threat::FourThree, Threat::FourAndMore, Threat::Four];
        for &kind in &kinds[..if may_trap { 3 } else { 2 }] {
            if left == 0 || !self.state.can_make(attacker, kind) {
                continue;
            }
            for point in self.state.fours(attacker).iter() {
                let follows = previous.is_none_or(|previous| share_a_five(previous, point));
                if self.state.cross_threat(attacker, point).threat != kind
                    || !follows && kind != Threat::FourThree
                    || self.state.is_foul(point)
                {
                    continue;
                }
                let left = if kind == Threat::Four { 0 } else { left - 1 };
                if let Some(win) =
                    self.after(point, |next| next.answer_four(point, left, ply + 1))?
                {
                    return Ok(Some(self.record_win(point, win, ply)));
                }
            }
        }
        Ok(None)
    }

    fn answer_four(&mut self, four: Point, left: i32, ply: i32) -> Proof {
        self.against_each(self.state.defences(Threat::Five).iter(), WIN - ply - 2, |next| {
            if let Some(win) = next.outright_win(ply + 1) {
                Ok(Some(win))
            } else if next.faces_four() {
                Ok(None)
            } else {
                next.next_four(Some(four), left, ply + 1)
            }
        })
    }

    /// Looks for a win by fours and open threes, whose costs sum to `depth` at most.
    pub(super) fn vct(&mut self, depth: i32, ply: i32) -> Proof {
        if let Some(win) = self.outright_win(ply) {
            return Ok(Some(win));
        }
        if ply >= MAX_PLY {
            return Ok(None);
        }
        let key = self.state.key();
        if let Some(entry) = self.table.get(key, ply)
            && entry.proves_win()
        {
            return Ok(Some(entry.value));
        }
        let faces_four = self.faces_four();
        if depth <= 0 && !faces_four {
            return self.vcf(ply);
        }
        if self.table.get(key ^ FAILED_ATTACK, ply).is_some_and(|entry| entry.depth >= depth) {
            return Ok(None);
        }
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let threats =
            self.state.choices().filter(|point| faces_four || self.state.threatens(point));
        self.state.rate(threats, &mut list);
        let proof = self.try_threats(&mut list, depth, ply);
        self.spare_lists.push(list);
        if proof == Ok(None) {
            let entry = Entry { best: None, value: 0, depth, bound: Bound::Upper };
            self.table.put(key ^ FAILED_ATTACK, ply, entry);
        }
        proof
    }

    fn try_threats(&mut self, list: &mut Vec<Candidate>, depth: i32, ply: i32) -> Proof {
        let total = moves::log_sum_exp(list);
        let base_cost = if self.faces_four() { 0 } else { UNIT / 2 };
        while let Some(candidate) = moves::take_best(list) {
            let (point, left) =
                (candidate.point(), depth - base_cost - (total - candidate.logit()));
            if left < -2 * UNIT {
                break;
            }
            if !self.state.is_foul(point)
                && let Some(win) = self.after(point, |next| next.answer_threat(left, ply + 1))?
            {
                return Ok(Some(self.record_win(point, win, ply)));
            }
        }
        Ok(None)
    }

    fn answer_threat(&mut self, depth: i32, ply: i32) -> Proof {
        let faces_four = self.faces_four();
        let is_forced = faces_four || self.state.danger() == Danger::Unstoppable;
        if !is_forced || self.outright_win(ply).is_some() {
            return Ok(None);
        }
        let mut list = self.spare_lists.pop().unwrap_or_default();
        self.state.rate(self.state.choices(), &mut list);
        let answers = std::iter::from_fn(|| moves::take_best(&mut list)).map(Candidate::point);
        let unanswered = WIN - ply - if faces_four { 2 } else { 4 };
        let proof = self.against_each(answers, unanswered, |next| next.vct(depth, ply + 1));
        self.spare_lists.push(list);
        proof
    }

    /// The slowest win, if `attack` wins against each answer that is no foul.
    fn against_each(
        &mut self,
        answers: impl Iterator<Item = Point>,
        unanswered: Value,
        attack: impl Fn(&mut Self) -> Proof,
    ) -> Proof {
        let mut slowest = unanswered;
        for point in answers {
            if !self.state.is_foul(point) {
                let Some(win) = self.after(point, &attack)? else { return Ok(None) };
                slowest = slowest.min(win);
            }
        }
        Ok(Some(slowest))
    }

    fn record_win(&mut self, point: Point, value: Value, ply: i32) -> Value {
        let entry = Entry { best: Some(point.0.into()), value, depth: 0, bound: Bound::Lower };
        self.table.put(self.state.key(), ply, entry);
        value
    }
}

/// Whether some five cells in a row hold both points.
fn share_a_five(a: Point, b: Point) -> bool {
    let (cols, rows) = (a.col().abs_diff(b.col()), a.row().abs_diff(b.row()));
    cols.max(rows) < 5 && (cols == 0 || rows == 0 || cols == rows)
}
