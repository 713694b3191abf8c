/// Seeded random choices. They never depend on the width of `usize`, so a seed gives the same games
/// on every processor.
pub(crate) struct Rng(fastrand::Rng);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(crate) fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub(crate) fn bool(&mut self) -> bool {
        self.0.bool()
    }

    /// A number from 0 up to `end`, which is above 0 and left out.
    pub(crate) fn below(&mut self, end: usize) -> usize {
        self.0.u64(..end as u64) as usize
    }

    pub(crate) fn choice<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|index| items.swap(index, self.below(index + 1)));
    }
}
