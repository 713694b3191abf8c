//! Chooses the instructions that the kernel runs with. All of the crate's `unsafe` is here.

/// The code that steps the games. All paths give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Path {
    /// A game in each vector lane, with AVX-512.
    Avx512,
    /// The same with AVX2.
    Avx2,
    /// The same with the instructions that every processor has.
    Baseline,
    /// A board for each game, as [`pick`](kinarow_bench::pick) gives it. It serves all rules.
    General,
}

impl Path {
    /// Every path, from the fastest.
    pub const ALL: &[Self] = &[Self::Avx512, Self::Avx2, Self::Baseline, Self::General];
}

/// Proof that the processor has the instructions of a path.
#[derive(Clone, Copy)]
pub(crate) struct Vectors(Path);

impl Vectors {
    pub(crate) fn detect(path: Path) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        use std::is_x86_feature_detected as has;
        let is_present = match path {
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => {
                has!("avx512bw") && has!("avx512dq") && has!("avx512vl") && has!("bmi2")
            }
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => has!("avx2") && has!("bmi2"),
            other => other == Path::Baseline,
        };
        is_present.then_some(Self(path))
    }

    /// Runs `job`. Only what is inlined into the closure is compiled for the path. What it writes is
    /// an argument, which tells the compiler that nothing else points there. It also gets these
    /// vectors, as a constant.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn run<O, T>(self, out: &mut [O], job: impl FnOnce(&mut [O], Vectors) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512bw,avx512dq,avx512vl,bmi2")]
        fn with_avx512<O, T>(out: &mut [O], job: impl FnOnce(&mut [O], Vectors) -> T) -> T {
            job(out, Vectors(Path::Avx512))
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi2")]
        fn with_avx2<O, T>(out: &mut [O], job: impl FnOnce(&mut [O], Vectors) -> T) -> T {
            job(out, Vectors(Path::Avx2))
        }
        #[inline(never)]
        fn with_baseline<O, T>(out: &mut [O], job: impl FnOnce(&mut [O], Vectors) -> T) -> T {
            job(out, Vectors(Path::Baseline))
        }
        match self.0 {
            // SAFETY: `detect` has found these features.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { with_avx512(out, job) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { with_avx2(out, job) },
            _ => with_baseline(out, job),
        }
    }

    /// Whether each lane can be shifted by a count of its own.
    #[inline(always)]
    pub(crate) fn can_shift_apart(self) -> bool {
        self.0 != Path::Baseline || cfg!(not(target_arch = "x86_64"))
    }

    /// Writes the bits of a word, or with two sides those of both words in turn, and gives true;
    /// without AVX-512 it does nothing. Its safe twin is in `expand`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn spread_bits<const SIDES: usize>(self, words: [u64; 2], out: &mut [bool]) -> bool {
        #[cfg(target_arch = "x86_64")]
        if self.0 == Path::Avx512 {
            use std::arch::x86_64::*;
            for (half, out) in out.as_chunks_mut::<64>().0.iter_mut().enumerate().take(SIDES) {
                let [first, second] = words.map(|word| (word >> (32 * half)) as u32);
                // SAFETY: `detect` has found AVX-512. `out` has 64 bytes, and each gets 0 or 1.
                unsafe {
                    let bytes = if SIDES == 1 {
                        _mm512_maskz_set1_epi8(words[0], 1)
                    } else {
                        let first = _mm512_maskz_set1_epi16(first, 1);
                        _mm512_or_si512(first, _mm512_maskz_set1_epi16(second, 1 << 8))
                    };
                    _mm512_storeu_si512(out.as_mut_ptr().cast(), bytes);
                }
            }
            return true;
        }
        _ = (words, out);
        false
    }

    /// Writes for each place whether its byte of the words has its bit, and gives true; without AVX2
    /// it does nothing. Its safe twin is in `expand`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn test_bits(
        self,
        words: [u64; 2],
        [bytes, bits]: &[[u8; 32]; 2],
        out: &mut [bool; 32],
    ) -> bool {
        #[cfg(target_arch = "x86_64")]
        if self.0 != Path::Baseline {
            use std::arch::x86_64::*;
            // SAFETY: both other paths have AVX2, which `detect` has found. The three arrays have
            // 32 bytes each, and the minimum with 1 leaves only valid booleans.
            unsafe {
                let words =
                    _mm256_broadcastsi128_si256(_mm_set_epi64x(words[1] as i64, words[0] as i64));
                let picked = _mm256_shuffle_epi8(words, _mm256_loadu_si256(bytes.as_ptr().cast()));
                let tested = _mm256_and_si256(picked, _mm256_loadu_si256(bits.as_ptr().cast()));
                _mm256_storeu_si256(
                    out.as_mut_ptr().cast(),
                    _mm256_min_epu8(tested, _mm256_set1_epi8(1)),
                );
            }
            return true;
        }
        _ = (words, bytes, bits, out);
        false
    }
}
