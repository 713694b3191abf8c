//! One step of a descent.

use crate::forest::{Blocks, Family, Forest, Id};
use crate::{gumbel, puct};
use fearless_simd::{Level, Simd, dispatch};

/// How a node selects the child to visit.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// With this weight of the priors.
    Puct(f32),
    Gumbel,
}

impl Rule {
    /// The child to visit. There is none if the node is not open, or no child can be selected.
    #[inline(never)]
    pub(crate) fn step(self, forest: &mut Forest, id: Id) -> Option<Id> {
        forest.widen(id);
        dispatch!(Level::new(), simd => match forest.small_family(simd, id) {
            Some(family) => self.select(&family),
            None => self.select(&forest.family(simd, id)?),
        })
    }

    /// The same, with no call for a node whose children are all in one block.
    #[inline(always)]
    pub(crate) fn quick_step(self, simd: impl Simd, forest: &mut Forest, id: Id) -> Option<Id> {
        if let Some(family) = forest.small_family(simd, id) {
            return self.select(&family);
        }
        self.step(forest, id)
    }

    #[inline(always)]
    fn select<'a>(self, family: &Family<impl Simd, impl Blocks<'a>>) -> Option<Id> {
        match self {
            Self::Puct(c) => puct::select(family, c),
            Self::Gumbel => gumbel::select(family),
        }
    }
}
