//! What a stone's four shapes threaten together.

use super::shape::{Cross, Shape};
use kinarow_core::renju::Foul;
use kinarow_core::{Player, Rules};

/// The strongest thing that a stone on some cell would make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    #[default]
    None,
    DoubleThree,
    Four,
    /// A four and a closed three, so that another four can follow.
    FourAndMore,
    FourThree,
    /// An open four or two fours.
    Unstoppable,
    Five,
}

impl Threat {
    pub(super) const COUNT: usize = Self::Five as usize + 1;

    /// A cell that [`may_be_foul`] is worth a plain four at most: the search finds out the rest.
    pub(super) fn of(cross: Cross, may_be_foul: bool) -> Self {
        let mut shapes = cross.shapes();
        shapes.sort_unstable();
        match shapes {
            [.., Shape::Five] => Self::Five,
            [.., second, best] if may_be_foul => {
                let one_four = best >= Shape::Four && second < Shape::Four;
                if one_four { Self::Four } else { Self::None }
            }
            [.., Shape::OpenFour] | [.., Shape::Four, Shape::Four] => Self::Unstoppable,
            [.., second, Shape::Four] if second >= Shape::OpenThree => Self::FourThree,
            [.., second, Shape::Four] if second >= Shape::Three => Self::FourAndMore,
            [.., Shape::Four] => Self::Four,
            [.., second, _] if second >= Shape::OpenThree => Self::DoubleThree,
            _ => Self::None,
        }
    }
}

/// Whether core's exact test of fouls needs to be asked about a stone.
pub(super) fn may_be_foul(rules: Rules, player: Player, cross: Cross) -> bool {
    let shapes = cross.shapes();
    let count = |least, most| shapes.iter().filter(|shape| (least..=most).contains(*shape)).count();
    shapes.contains(&Shape::Foul)
        || rules.forbids(player, Foul::DoubleFour) && count(Shape::Four, Shape::OpenFour) > 1
        || rules.forbids(player, Foul::DoubleThree)
            && count(Shape::OpenThree, Shape::WideOpenThree) > 1
}
