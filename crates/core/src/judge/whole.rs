use super::scan;
use crate::rules::{Reason, Rules, Verdict};
use crate::stones::{Player, Stones};

/// What a whole position shows, with no last move and no cached outcome.
///
/// It answers as [`scan::judge`] does, but through [`Stones::has_run`], which bitboards do many
/// cells at a time. It does not check that play can reach the position; [`Board::load`] does.
///
/// [`Board::load`]: crate::Board::load
#[inline]
pub fn judge(rules: Rules, stones: &impl Stones) -> Verdict {
    let has_run = Player::ALL.map(|player| stones.has_run(player, rules.k()));
    let needs_a_look = |player| has_run[player] && !rules.counts_every_run(player);
    if !rules.has_flat_runs() || Player::ALL.into_iter().any(needs_a_look) {
        return scan::judge(rules, stones);
    }
    scan::verdict(rules, stones, has_run.map(|has_run| has_run.then_some(Reason::Line)))
}
