//! Asks the compiler whether a solver exists.

/// `Some` of the `Factory`'s function if the library has it, and else `None`.
#[doc(hidden)]
#[macro_export]
macro_rules! if_compiled {
    ($library:ident, $Solver:ident, $solver:ident) => {{
        #[allow(unused, non_camel_case_types)]
        trait $Solver {
            fn $solver(input: $crate::ArcStr) -> $crate::Generated;
        }
        #[allow(unused, non_local_definitions, clippy::wildcard_imports)]
        {
            // The library's trait of this name, if it has one, hides the stand-in above.
            use ::$library::*;
            // An inherent constant wins over a trait's, but only where its bound holds.
            struct Probe<T>(T);
            impl<T: $Solver> Probe<T> {
                const FOUND: Option<$crate::Generate> = Some(T::$solver);
            }
            trait Missing {
                const FOUND: Option<$crate::Generate> = None;
            }
            impl<T> Missing for Probe<T> {}
            <Probe<::$library::Factory>>::FOUND
        }
    }};
}
