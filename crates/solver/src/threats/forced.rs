//! What the nearly full spans force.

use super::state::{Points, State};
use kinarow_core::Player;
use kinarow_core::renju::{self, Tangled};
use kinarow_core::spans::{LISTED, Point, Span};
use smallvec::SmallVec;

/// Whether a stone may be played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Legality {
    /// It is no foul, whatever stones the other side adds.
    Sure,
    /// It is none as things stand.
    Delicate,
    Foul,
}

/// A point that makes a threat, and the point that the threat is on.
type Forcing = SmallVec<[(Point, Point, Span); 32]>;

impl State {
    pub(super) fn legality(&self, point: Point, player: Player) -> Result<Legality, Tangled> {
        if !self.may_be_foul(point, player) {
            return Ok(Legality::Sure);
        }
        let foul = self.rules.foul(self, player, self.cell(point), renju::MAX_STEPS)?;
        Ok(if foul.is_some() { Legality::Foul } else { Legality::Delicate })
    }

    /// One step is enough to clear a point, unless it has two threes, real or not.
    #[inline]
    pub(super) fn may_be_foul(&self, point: Point, player: Player) -> bool {
        self.rules.restricts(player)
            && self.is_crowded(point, player)
            && self.rules.foul(self, player, self.cell(point), 1) != Ok(None)
    }

    /// A point on which `player` wins at once.
    #[inline]
    pub(super) fn winning_point(&self, player: Player) -> Option<Point> {
        self.spans
            .lacking(player, 1)
            .find(|&span| self.would_win(span, player))
            .and_then(|span| self.spans.gaps(span).next())
    }

    /// The spans with which `player` would win, given so many stones in a row. It may miss some.
    #[inline]
    pub(super) fn threats(&self, player: Player, stones: usize) -> SmallVec<[Span; 8]> {
        let mut threats = SmallVec::new();
        self.for_each_within(player, stones.min(LISTED), |span| {
            threats.extend(self.would_win(span, player).then_some(span))
        });
        threats
    }

    /// The only points worth a stone when the other side has these threats and `player` has so many
    /// stones left in the turn. Their order makes no difference, so the first may as well be a block.
    pub(super) fn answers(&self, threats: &[Span], player: Player, stones: usize) -> Points {
        let spoils_the_rest =
            |point| threats[1..].iter().all(|&span| self.spoilers(span).any(|own| own == point));
        let mut points: Points = self
            .spoilers(threats[0])
            .filter(|&point| stones > 1 || spoils_the_rest(point))
            .collect();
        if stones > 1 {
            self.for_each_within(player, stones, |span| points.extend(self.spans.gaps(span)));
        }
        points.sort_unstable();
        points.dedup();
        points
    }

    #[inline]
    pub(super) fn forcing(&self, player: Player) -> Forcing {
        let mut pairs = Forcing::new();
        for span in self.spans.lacking(player, 2) {
            let mut gaps = self.spans.gaps(span);
            if let (Some(one), Some(other)) = (gaps.next(), gaps.next()) {
                pairs.extend([(one, other, span), (other, one, span)]);
            }
        }
        pairs
    }

    /// Whether, at one stone a turn, `player` surely cannot win with two: no span lacks just one, no
    /// point makes two threats, and every single threat can be blocked.
    #[inline]
    pub(super) fn is_calm(&self, player: Player) -> bool {
        let pairs = self.forcing(player);
        let forks = |(index, &(point, threat, _)): (usize, &(Point, Point, Span))| {
            pairs[..index].iter().any(|&(same, other, _)| same == point && other != threat)
        };
        self.spans.lacking(player, 1).next().is_none()
            && !pairs.iter().enumerate().any(forks)
            && !pairs.iter().any(|&(_, block, _)| self.may_be_foul(block, player.opponent()))
    }

    /// If, at one stone a turn, `player` is about to make two threats: the only points on which the
    /// other side could prevent that, or threaten first.
    pub(super) fn fork_answers(&self, player: Player) -> Option<Points> {
        let mut pairs = self.forcing(player);
        pairs.retain(|&mut (.., span)| !self.rules.is_blockable() && self.would_win(span, player));
        let mut common: Option<Points> = None;
        for (index, &(point, threat, _)) in pairs.iter().enumerate() {
            for &(_, other, _) in
                pairs[..index].iter().filter(|pair| pair.0 == point && pair.1 != threat)
            {
                // A point that may be a foul could be made one from afar.
                if !self.may_be_foul(point, player) {
                    let stoppers = [point, threat, other];
                    common
                        .get_or_insert_with(|| Points::from_slice(&stoppers))
                        .retain(|own| stoppers.contains(own));
                }
            }
        }
        let mut points = common?;
        points.extend(
            self.spans.lacking(player.opponent(), 2).flat_map(|span| self.spans.gaps(span)),
        );
        points.sort_unstable();
        points.dedup();
        Some(points)
    }

    /// How good a stone of `player`'s looks: the fuller the spans that it adds to or spoils, the better.
    #[inline]
    pub(super) fn priority(&self, point: Point, player: Player) -> u32 {
        const WORTH: [u32; 6] = [0, 4096, 256, 24, 3, 0];
        let worth = |span, side| WORTH[self.spans.lack(span, side).min(5)];
        self.spans
            .through(point)
            .iter()
            .map(|&span| worth(span, player) + worth(span, player.opponent()))
            .sum()
    }
}
