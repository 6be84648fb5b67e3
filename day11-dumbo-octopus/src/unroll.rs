//! Arrays of vectors, built without a loop.

/// `each!(r in 0 1 2 => body)` is `[body(0), body(1), body(2)]`. Unlike `array::from_fn` it is sure
/// to be inlined, and code that is not inlined loses the vector level chosen at run time.
macro_rules! each {
    ($r:ident in $($index:literal)* => $body:expr) => {
        [$({ let $r: usize = $index; $body }),*]
    };
}
pub(crate) use each;
