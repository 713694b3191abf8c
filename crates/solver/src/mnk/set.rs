use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of up to `64 * N` cells, by their index on the board, or of lines, by their place in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Set<const N: usize>(pub(super) [u64; N]);

impl<const N: usize> Set<N> {
    pub(super) const EMPTY: Self = Self([0; N]);
    pub(super) const ALL: Self = Self([u64::MAX; N]);

    #[inline]
    pub(super) fn of(cell: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[cell / 64 % N] = 1 << (cell % 64);
        set
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: usize) {
        self.0[cell / 64 % N] |= 1 << (cell % 64);
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn has_several(self) -> bool {
        self.cells().nth(1).is_some()
    }

    #[inline]
    pub(super) fn contains(self, cell: usize) -> bool {
        self.0[cell / 64 % N] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn includes(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(super) fn first(self) -> Option<usize> {
        self.cells().next()
    }

    #[inline]
    pub(super) fn cells(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let cell = 64 * index + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(cell)
        })
    }

    /// The set with each cell replaced by its entry in `images`.
    pub(super) fn mapped(self, images: &[u16]) -> Self {
        self.cells().map(|cell| images[cell].into()).collect()
    }

    #[inline]
    fn combine(self, other: Self, op: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| op(self.0[index], other.0[index])))
    }
}

impl<const N: usize> FromIterator<usize> for Set<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::of(cell))
    }
}

impl<const N: usize> BitAnd for Set<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Set<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const N: usize> BitOrAssign for Set<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Sub for Set<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
