//! Chooses the instructions that the kernel runs with.

/// The code that steps the games. All paths give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Path {
    /// A game in each vector lane, with the AVX-512 of Ice Lake, Zen 4 and later processors.
    Avx512,
    /// The same with AVX2.
    Avx2,
    /// The same with vectors of 128 bits: SSE4.2 or NEON, and plain code on other processors.
    Baseline,
    /// A board for each game, as [`pick`](kinarow_bench::pick) gives it. It serves all rules.
    General,
}

impl Path {
    /// Every path, from the fastest.
    pub const ALL: &[Self] = &[Self::Avx512, Self::Avx2, Self::Baseline, Self::General];
}

/// Evaluates `$body` with `$simd` bound to the proof that the processor has a path's vector
/// instructions; `None` if it has not.
macro_rules! with_simd {
    ($path:expr, $simd:ident => $body:expr) => {
        match $path {
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => fearless_simd::Level::new().as_avx512().map(|$simd| $body),
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => fearless_simd::Level::new().as_avx2().map(|$simd| $body),
            #[cfg(target_arch = "x86_64")]
            Path::Baseline => fearless_simd::Level::new().as_sse4_2().map(|$simd| $body),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Path::Baseline => fearless_simd::Level::new().as_neon().map(|$simd| $body),
            #[cfg(all(
                not(any(target_arch = "x86_64", target_arch = "aarch64")),
                target_endian = "little"
            ))]
            Path::Baseline => Some(fearless_simd::Fallback::new()).map(|$simd| $body),
            _ => None,
        }
    };
}
pub(crate) use with_simd;
