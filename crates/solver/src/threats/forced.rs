//! What the nearly full spans force.

use super::state::{Points, State};
use super::zone::Zone;
use crate::worker::Halted;
use kinarow_core::Player;
use kinarow_core::renju;
use kinarow_core::spans::{LISTED, Point, Span};
use smallvec::SmallVec;

const MOST_PAIRS_TO_COMPARE: usize = 64;

/// Whether a stone may be played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Legality {
    /// It is no foul, whatever stones the other side adds.
    Sure,
    /// It is none as things stand.
    Delicate,
    Foul,
}

/// Each has a point that makes a threat, and the point that the threat is on.
pub(super) type Pairs = SmallVec<[[Point; 2]; 24]>;

impl State {
    pub(super) fn legality(&self, point: Point, player: Player) -> Result<Legality, Halted> {
        if !self.may_be_foul(point, player) {
            return Ok(Legality::Sure);
        }
        let foul = self.rules.foul(self, player, self.cell(point), renju::MAX_STEPS);
        Ok(foul.map_err(Halted::Tangled)?.map_or(Legality::Delicate, |_| Legality::Foul))
    }

    /// The first of these points that is no foul.
    pub(super) fn first_legal(
        &self,
        points: impl IntoIterator<Item = Point>,
        player: Player,
    ) -> Result<Option<Point>, Halted> {
        for point in points {
            if self.legality(point, player)? != Legality::Foul {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    /// Adds the empty points of the spans in which `player` lacks so many stones at most.
    #[inline]
    pub(super) fn add_gaps(&self, zone: &mut Zone, player: Player, stones: usize) {
        self.for_each_within(player, stones, |span| zone.add_all(self.spans.gaps(span)));
    }

    /// Adds the points that could spoil a win of `player`'s with so many stones in a row.
    #[inline]
    pub(super) fn add_spoilers(&self, zone: &mut Zone, player: Player, stones: usize) {
        self.for_each_within(player, stones, |span| zone.add_all(self.spoilers(span)));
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
            if self.would_win(span, player) {
                threats.push(span);
            }
        });
        threats
    }

    /// The only points worth a stone when the other side has these threats and `player` has so many
    /// stones left in the turn. Their order makes no difference, so the first may as well be a block.
    pub(super) fn answers(&self, threats: &[Span], player: Player, stones: usize) -> Points {
        let mut points = Points::new();
        for point in self.spoilers(threats[0]) {
            let spoils = |&span: &Span| self.spoilers(span).any(|own| own == point);
            // On a ring, both ends may be one point.
            if (stones > 1 || threats[1..].iter().all(spoils)) && !points.contains(&point) {
                points.push(point);
            }
        }
        if stones > 1 {
            self.for_each_within(player, stones, |span| points.extend(self.spans.gaps(span)));
            points.sort_unstable();
            points.dedup();
        }
        points
    }

    /// Lists the fours that `player` can make with the spans that `counts` takes.
    #[inline]
    pub(super) fn list_fours(
        &self,
        pairs: &mut Pairs,
        player: Player,
        counts: impl Fn(Span) -> bool,
    ) {
        for span in self.spans.lacking(player, 2).filter(|&span| counts(span)) {
            let mut gaps = self.spans.gaps(span);
            if let (Some(one), Some(other)) = (gaps.next(), gaps.next()) {
                pairs.push([one, other]);
                pairs.push([other, one]);
            }
        }
    }

    /// Whether, at one stone a turn, `player` surely cannot win with two: no span lacks just one, no
    /// point makes two threats, and every single threat can be blocked.
    #[inline]
    pub(super) fn is_calm(&self, player: Player) -> bool {
        let mut pairs = Pairs::new();
        self.list_fours(&mut pairs, player, |_| true);
        self.spans.lacking(player, 1).next().is_none()
            && forks(&pairs).next().is_none()
            && !pairs.iter().any(|&[_, block]| self.may_be_foul(block, player.opponent()))
    }

    /// If, at one stone a turn, `player` is about to make two threats: the only points on which the
    /// other side could prevent that, or threaten first.
    pub(super) fn fork_answers(&self, player: Player) -> Option<Points> {
        let mut pairs = Pairs::new();
        self.list_fours(&mut pairs, player, |span| {
            !self.rules.is_blockable() && self.would_win(span, player)
        });
        // Any of the forks will do, and comparing all pairs could take long.
        pairs.truncate(MOST_PAIRS_TO_COMPARE);
        // A point that may be a foul could be made one from afar.
        let mut forks = forks(&pairs).filter(|&[point, ..]| !self.may_be_foul(point, player));
        let mut points = Points::from_slice(&forks.next()?);
        forks.for_each(|stoppers| points.retain(|point| stoppers.contains(point)));
        points.extend(
            self.spans.lacking(player.opponent(), 2).flat_map(|span| self.spans.gaps(span)),
        );
        points.sort_unstable();
        points.dedup();
        Some(points)
    }

    /// How good a stone of `player`'s looks, by the spans that it adds to and those that it spoils.
    #[inline]
    pub(super) fn rate(&self, point: Point, player: Player, worth: &Worth) -> u32 {
        let lack = |span, side| self.spans.lack(span, side).min(5);
        let of_span =
            |&span| worth.own[lack(span, player)] + worth.other[lack(span, player.opponent())];
        self.spans.through(point).iter().map(of_span).fold(0, u32::wrapping_add)
    }
}

/// Each point that makes two threats, and the points that those are on.
#[inline]
fn forks(pairs: &[[Point; 2]]) -> impl Iterator<Item = [Point; 3]> {
    pairs.iter().enumerate().flat_map(|(index, &[point, one])| {
        let forks =
            pairs[..index].iter().filter(move |&&[same, other]| same == point && other != one);
        forks.map(move |&[_, other]| [point, one, other])
    })
}

/// What a span is worth, by the stones that the mover or the other side lacks in it.
pub(super) struct Worth {
    pub(super) own: [u32; 6],
    pub(super) other: [u32; 6],
}
