//! What a stone's four shapes threaten together.

use super::shape::{Cross, Shape};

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

    /// `restricted` is for black under renju, to whom a cell that [`may_be_foul`] is worth a plain
    /// four at most: the search finds out the rest.
    pub(super) fn of(cross: Cross, restricted: bool) -> Self {
        let mut shapes = cross.shapes();
        shapes.sort_unstable();
        match shapes {
            [.., Shape::Five] => Self::Five,
            [.., second, best] if restricted && may_be_foul(cross) => {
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

/// Whether core's exact test of renju's fouls needs to be asked about a black stone.
pub(super) fn may_be_foul(cross: Cross) -> bool {
    let shapes = cross.shapes();
    let count = |least, most| shapes.iter().filter(|shape| (least..=most).contains(*shape)).count();
    shapes.contains(&Shape::Foul)
        || count(Shape::Four, Shape::OpenFour) > 1
        || count(Shape::OpenThree, Shape::WideOpenThree) > 1
}
