//! Chooses between AVX2 and portable code at run time. All of the crate's `unsafe` is here.
//!
//! Each use has a portable twin that the tests compare it with, and the `whole` benchmarks time
//! the two side by side.

/// Runs `job`, compiled for AVX2 if the processor has it. Only what is inlined into the closure is
/// compiled that way.
#[inline]
pub(crate) fn vectorised<T>(job: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Avx2::detect() {
        return avx2.run(job);
    }
    job()
}

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Avx2;

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use bytemuck::must_cast;
    use core::arch::x86_64::*;

    /// Proof that the processor has AVX2.
    #[derive(Clone, Copy)]
    pub(crate) struct Avx2(());

    impl Avx2 {
        #[inline]
        pub(crate) fn detect() -> Option<Self> {
            #[cfg(feature = "std")]
            let present = std::is_x86_feature_detected!("avx2");
            #[cfg(not(feature = "std"))]
            let present = cfg!(target_feature = "avx2");
            present.then_some(Self(()))
        }

        #[inline]
        pub(crate) fn run<T>(self, job: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx2")]
            fn with_avx2<T>(job: impl FnOnce() -> T) -> T {
                job()
            }
            // SAFETY: `self` exists only where AVX2 was detected.
            unsafe { with_avx2(job) }
        }

        /// Whether 16 rows of 16 bits hold five in a row. Call it inside [`run`](Self::run).
        #[inline(always)]
        pub(crate) fn has_five(self, rows: &[u16; 16]) -> bool {
            // SAFETY: `self` exists only where AVX2 was detected.
            unsafe { has_five(must_cast(*rows)) }
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn has_five(rows: __m256i) -> bool {
        let and = |a, b| _mm256_and_si256(a, b);
        let top_half = _mm256_permute2x128_si256::<0x81>(rows, rows);
        // The board moved down by three, two, one and no rows, and then by four.
        let nearer = [
            _mm256_alignr_epi8::<6>(top_half, rows),
            _mm256_alignr_epi8::<4>(top_half, rows),
            _mm256_alignr_epi8::<2>(top_half, rows),
            rows,
        ];
        let farthest = _mm256_alignr_epi8::<8>(top_half, rows);
        let (mut vertical, mut rising, mut falling) = (farthest, farthest, farthest);
        for moved in nearer {
            vertical = and(vertical, moved);
            rising = and(_mm256_srli_epi16::<1>(rising), moved);
            falling = and(_mm256_add_epi16(falling, falling), moved);
        }
        let twos = and(rows, _mm256_srli_epi16::<1>(rows));
        let horizontal = and(and(twos, _mm256_srli_epi16::<2>(twos)), _mm256_srli_epi16::<4>(rows));
        let fives = _mm256_or_si256(
            _mm256_or_si256(horizontal, vertical),
            _mm256_or_si256(rising, falling),
        );
        _mm256_testz_si256(fives, fives) == 0
    }
}
