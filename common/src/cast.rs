use std::any::type_name;

/// Converts between kinds of integer. Where `as` would wrap in silence, this panics at your line.
///
/// ```
/// # use yule_common::{Point, cast};
/// let at = Point::new(2, 0);
/// let column: usize = cast(at.x);
/// assert_eq!(["a", "b", "c"][column], "c");
/// ```
#[inline]
#[track_caller]
pub fn cast<T>(number: impl TryInto<T>) -> T {
    let Ok(number) = number.try_into() else {
        panic!("this number does not fit {}", type_name::<T>())
    };
    number
}

#[cfg(test)]
mod tests {
    #[test]
    #[should_panic = "does not fit usize"]
    fn a_negative_number_is_no_index() {
        super::cast::<usize>(-1_i64);
    }
}
