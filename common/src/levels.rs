use fearless_simd::{Fallback, Level};

/// Every vector level that this machine can run, the scalar fallback included.
pub fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::Fallback(Fallback::new())];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(Level::Sse2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
        levels.extend(best.as_avx512().map(Level::Avx512));
    }
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    levels.push(best);
    levels
}
