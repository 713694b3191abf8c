//! AlphaZero's rule for the child to visit.

use crate::forest::{Blocks, Family, Id};
use fearless_simd::Simd;

/// The child with the highest `Q + c * P * sqrt(N) / (1 + n)`.
///
/// An unvisited move's `Q` is the better of the node's estimate and its mean. The mean alone sinks
/// with every move that is refuted, and would keep the others from being tried.
#[inline(always)]
pub(crate) fn select<'a>(family: &Family<impl Simd, impl Blocks<'a>>, c: f32) -> Option<Id> {
    let (estimate, mean) = (family.estimate, family.total / family.visits.max(1.0));
    let unvisited = if mean > estimate { mean } else { estimate };
    let exploration = c * family.visits.sqrt();
    family.argmax(
        #[inline(always)]
        |children| {
            let bonus = children.priors * exploration / (children.visits + 1.0);
            children.means(unvisited) + bonus
        },
    )
}
