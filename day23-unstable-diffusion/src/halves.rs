//! Shares each pass over a large grove between two threads.

use std::thread::available_parallelism;

use fearless_simd::Simd;
use rayon_core::ThreadPoolBuilder;

use crate::Grove;
use crate::plane::Plane;

/// With fewer slots a pass is over too soon to be worth handing half of it over.
const LEAST_SLOTS: usize = 2000;
/// Fewer elves do not spread that far.
const LEAST_ELVES: u64 = 100_000;

/// Does the work where `in_halves` has a second thread, if that pays and one can be had.
pub fn with_two_threads<T: Send>(grove: &Grove, work: impl FnOnce() -> T + Send) -> T {
    let pays =
        grove.elves >= LEAST_ELVES && available_parallelism().is_ok_and(|cores| cores.get() > 1);
    if pays { in_pool(work) } else { work() }
}

pub fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match ThreadPoolBuilder::new().num_threads(2).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// Runs `pass` over the plot's rows. It gets some whole rows, and the number of the first.
#[inline(always)]
pub fn in_halves<S: Simd, T: Clone + Default + Send>(
    simd: S,
    plane: &mut Plane<T>,
    pass: impl Fn(isize, &mut [T]) + Sync,
) {
    let (width, middle, slots) = (plane.width, plane.height / 2, plane.rows_mut());
    if slots.len() < LEAST_SLOTS || rayon_core::current_thread_index().is_none() {
        return pass(0, slots);
    }
    let half = |y: usize, slots: &mut [T]| {
        simd.vectorize(
            #[inline(always)]
            || pass(y as isize, slots),
        )
    };
    let (upper, lower) = slots.split_at_mut(middle * width);
    rayon_core::join(|| half(0, upper), || half(middle, lower));
}
