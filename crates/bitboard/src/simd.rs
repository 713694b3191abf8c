//! Chooses between AVX2 and portable code at run time. All of the crate's `unsafe` is here.
//!
//! Each use has a portable twin that the tests compare it with, and the race times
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

        /// The discriminant of each 3×3 position's verdict. Call it inside [`run`](Self::run).
        #[inline(always)]
        pub(crate) fn judge_tictactoe(self, positions: [[u16; 2]; 32]) -> [u8; 32] {
            // SAFETY: `self` exists only where AVX2 was detected.
            must_cast(unsafe { judge_32_tictactoe(must_cast(positions)) })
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

    /// For each nibble of a player's nine bits and each value of it, the lines that lack no stone
    /// within that nibble. The table is doubled for the two halves of a register.
    const UNBROKEN_LINES: [[u8; 32]; 3] = {
        let lines: [usize; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        let mut table = [[0; 32]; 3];
        let mut entry = 0;
        while entry < 3 * 32 * 8 {
            let (nibble, value, line) = (entry / 256, entry / 8 % 32, entry % 8);
            table[nibble][value] |=
                ((lines[line] >> (4 * nibble) & 15 & !value == 0) as u8) << line;
            entry += 1;
        }
        table
    };

    #[inline]
    #[target_feature(enable = "avx2")]
    fn judge_32_tictactoe([a, b, c, d]: [__m256i; 4]) -> __m256i {
        let codes = _mm256_packus_epi16(judge_16_tictactoe(a, b), judge_16_tictactoe(c, d));
        // Packing works on each half of a register apart, which leaves groups of four out of order.
        _mm256_permutevar8x32_epi32(codes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn judge_16_tictactoe(a: __m256i, b: __m256i) -> __m256i {
        let and = |a, b| _mm256_and_si256(a, b);
        let (zero, byte, nibble) =
            (_mm256_setzero_si256(), _mm256_set1_epi16(0xff), _mm256_set1_epi8(15));
        // A byte for each player: the first eight cells, and the ninth.
        let eight = _mm256_packus_epi16(and(a, byte), and(b, byte));
        let ninth = _mm256_packus_epi16(_mm256_srli_epi16::<8>(a), _mm256_srli_epi16::<8>(b));
        let unbroken =
            |index: usize, values| _mm256_shuffle_epi8(must_cast(UNBROKEN_LINES[index]), values);
        let low_nibbles = and(
            unbroken(0, and(eight, nibble)),
            unbroken(1, and(_mm256_srli_epi16::<4>(eight), nibble)),
        );
        let no_line = _mm256_cmpeq_epi8(and(low_nibbles, unbroken(2, ninth)), zero);

        let sum_of_players = |bytes| _mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1));
        let winners = sum_of_players(_mm256_andnot_si256(no_line, _mm256_set1_epi16(0x0201)));
        // No cell is shared, so only a full board adds up to 255 and 1.
        let taken = _mm256_add_epi16(sum_of_players(eight), sum_of_players(ninth));
        let is_draw = and(
            _mm256_cmpeq_epi16(taken, _mm256_set1_epi16(256)),
            _mm256_cmpeq_epi16(winners, zero),
        );
        _mm256_or_si256(winners, and(is_draw, _mm256_set1_epi16(4)))
    }
}
