//! Lists, points and amounts, as they cross between C and Rust.

use hopgraph::Vec2;

use crate::Out;
use crate::status::{Failure, Status, given};

#[repr(C)]
pub struct HgPoint {
    pub position: [f64; 2],
}

impl From<Vec2> for HgPoint {
    fn from(point: Vec2) -> Self {
        Self { position: [point.x, point.y] }
    }
}

pub fn bad_input(cause: String) -> Failure {
    Failure(Status::BadInput, cause)
}

/// The point that messages call `name`, unless it is no place.
pub fn point(x: f64, y: f64, name: impl std::fmt::Display) -> Result<Vec2, Failure> {
    if x.is_finite() && y.is_finite() {
        return Ok(Vec2::new(x, y));
    }
    Err(bad_input(format!("{name} is at {x}, {y}, but must be at two finite numbers")))
}

/// A distance or a time, which may be infinite.
pub fn amount(value: f64, name: &str, unit: &str) -> Result<f64, Failure> {
    if value >= 0.0 {
        return Ok(value);
    }
    Err(bad_input(format!("{name} is {value}, but must be 0 or more {unit}")))
}

/// `count` values at `first`, which may be null if there are none.
///
/// # Safety
/// `first` is null, or points to that many values.
pub unsafe fn slice<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    given(unsafe { first.as_ref() }, name)?;
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// Copies `items` into `buffer`, and sets `count` to their number. `what` names them.
///
/// # Safety
/// `buffer` is null, or has room for `capacity` items.
pub unsafe fn copy_list<T>(
    items: impl ExactSizeIterator<Item = T>,
    what: &str,
    buffer: *mut T,
    capacity: usize,
    count: Out<usize>,
) -> Result<(), Failure> {
    let needed = *given(count, "count")?.write(items.len());
    if needed > capacity {
        return Err(Failure(Status::BufferTooSmall, format!("the {what} need room for {needed}")));
    }
    for (index, item) in items.enumerate() {
        unsafe { given(std::ptr::NonNull::new(buffer), what)?.add(index).write(item) };
    }
    Ok(())
}
