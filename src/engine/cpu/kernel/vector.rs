//! The vector instructions that the kernel is built from.
//!
//! Everything that runs under [`vectorised`] must be `#[inline(always)]`, and must use plain loops.
//! A function or closure that is not inlined is compiled without the wider instructions, which
//! makes it many times slower and gives no warning.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd};
use std::sync::LazyLock;

/// The processor's widest vector. Each lane holds a row of 64 cells.
pub(in crate::engine::cpu) type Vector<S> = <S as Simd>::u64s;

/// A set of vector instructions. On ARM the baseline is NEON, and on x86-64 it is SSE2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    Baseline,
    Avx2,
    Avx512,
}

impl Width {
    /// Returns the widest instructions that `TEEM_SIMD` allows, or says what is wrong with it.
    pub fn allowed() -> Result<Self, String> {
        match std::env::var("TEEM_SIMD").unwrap_or_default().to_ascii_lowercase().as_str() {
            "" | "avx512" => Ok(Self::Avx512),
            "avx2" => Ok(Self::Avx2),
            "baseline" => Ok(Self::Baseline),
            other => Err(format!("TEEM_SIMD must be baseline, avx2 or avx512, and not {other}")),
        }
    }

    /// Returns the widest instructions up to these that the processor has.
    pub(in crate::engine::cpu) fn level(self) -> Level {
        #[cfg(target_arch = "x86_64")]
        {
            let detected = Level::new();
            if let (Self::Avx512, Some(simd)) = (self, detected.as_avx512()) {
                return Level::Avx512(simd);
            }
            if let (Self::Avx2 | Self::Avx512, Some(simd)) = (self, detected.as_avx2()) {
                return Level::Avx2(simd);
            }
        }
        Level::baseline()
    }
}

/// Returns the widest instructions that the processor has and that `TEEM_SIMD` allows.
pub(in crate::engine::cpu) fn best_level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let allowed = Width::allowed().inspect_err(|error| log::warn!("{error}"));
        allowed.unwrap_or(Width::Avx512).level()
    });
    *LEVEL
}

/// Work that is compiled once for each set of vector instructions.
pub(in crate::engine::cpu) trait VectorWork {
    type Output;

    /// `N` vectors hold 64 rows.
    fn run<S: Simd, const N: usize>(self, simd: S) -> Self::Output;
}

/// Runs `work` with the instructions of `level`. Unlike `fearless_simd::dispatch`, it compiles only
/// the three that [`Width`] can give.
pub(in crate::engine::cpu) fn vectorised<W: VectorWork>(level: Level, work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    return match level {
        Level::Avx512(simd) => simd.vectorize(
            #[inline(always)]
            || work.run::<_, 8>(simd),
        ),
        Level::Avx2(simd) => simd.vectorize(
            #[inline(always)]
            || work.run::<_, 16>(simd),
        ),
        _ => work.run::<_, 32>(level.as_sse2().expect("every x86-64 processor has SSE2")),
    };
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(level, simd => work.run::<_, 32>(simd))
}

#[inline(always)]
pub(in crate::engine::cpu) fn splat<S: Simd>(simd: S, word: u64) -> Vector<S> {
    Vector::<S>::splat(simd, word)
}

#[inline(always)]
pub(in crate::engine::cpu) fn load<S: Simd>(simd: S, words: &[u64], first: usize) -> Vector<S> {
    Vector::<S>::from_slice(simd, &words[first..first + Vector::<S>::LEN])
}

#[inline(always)]
pub(in crate::engine::cpu) fn store<S: Simd>(vector: Vector<S>, words: &mut [u64], first: usize) {
    vector.store_slice(&mut words[first..first + Vector::<S>::LEN]);
}

#[inline(always)]
pub(in crate::engine::cpu) fn load_window<S: Simd, const N: usize>(
    simd: S,
    words: &[u64; 64],
) -> [Vector<S>; N] {
    let mut rows = [splat(simd, 0); N];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = load(simd, words, index * Vector::<S>::LEN);
    }
    rows
}

#[inline(always)]
pub(in crate::engine::cpu) fn store_window<S: Simd, const N: usize>(
    rows: [Vector<S>; N],
    words: &mut [u64; 64],
) {
    for (index, row) in rows.into_iter().enumerate() {
        store::<S>(row, words, index * Vector::<S>::LEN);
    }
}

/// Returns a vector for the rows from `first` on, which is all ones in those from `start` on. Both
/// are at most 64.
#[inline(always)]
pub(in crate::engine::cpu) fn rows_from<S: Simd>(simd: S, start: usize, first: usize) -> Vector<S> {
    static ZEROS_THEN_ONES: [[u64; 64]; 2] = [[0; 64], [u64::MAX; 64]];
    load(simd, ZEROS_THEN_ONES.as_flattened(), 64 - start + first)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_logic<const TABLE: i32>(simd: Avx512, inputs: [&[u64]; 3]) -> [u64; 8] {
        use fearless_simd::u64x8;
        let a = u64x8::from_slice(simd, inputs[0]).into();
        let b = u64x8::from_slice(simd, inputs[1]).into();
        let c = u64x8::from_slice(simd, inputs[2]).into();
        *u64x8::simd_from(simd, std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a, b, c))
    }
);

/// Computes any function of three bits in one instruction, if the processor has AVX-512. Bit
/// 4a + 2b + c of `TABLE` is the answer. The compiler does not find the best of these by itself.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn ternary<S: Simd, const TABLE: i32>(
    simd: S,
    [a, b, c]: [Vector<S>; 3],
) -> Option<Vector<S>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        let words = ternary_logic::<TABLE>(avx512, [a.as_slice(), b.as_slice(), c.as_slice()]);
        return Some(load(simd, &words, 0));
    }
    None
}
