//! Failures as codes and messages, with no panic getting past.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::Out;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Status {
    Ok,
    NullPointer,
    BadInput,
    NoRoute,
    BufferTooSmall,
    InternalError,
}

pub struct Failure(pub Status, pub String);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(Status::BadInput, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

pub fn guarded(call: impl FnOnce() -> Result<(), Failure>) -> Status {
    let panicked = |_| Err(Failure(Status::InternalError, "hopgraph panicked".into()));
    let Err(Failure(status, message)) = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(panicked) else {
        return Status::Ok;
    };
    let _ = MESSAGE.try_with(|own| own.replace(CString::new(message.replace('\0', " ")).unwrap_or_default()));
    status
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The argument called `name`, unless it is null.
pub fn given<T>(argument: Option<T>, name: &str) -> Result<T, Failure> {
    argument.ok_or_else(|| Failure(Status::NullPointer, format!("`{name}` is null")))
}

/// # Safety
/// `pointer` is null, or points to text that ends in 0.
pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    Ok(given((!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }), name)?.to_str()?)
}

/// Copies `text` and a final 0 into `buffer`, and sets `size` to the bytes needed. `what` names it.
///
/// # Safety
/// `buffer` is null, or has room for `capacity` bytes.
pub unsafe fn copy_text(
    text: &str,
    what: &str,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Result<(), Failure> {
    let bytes = [text.as_bytes(), &[0]].concat();
    if *given(size, "size")?.write(bytes.len()) > capacity {
        return Err(Failure(Status::BufferTooSmall, format!("{what} takes {} bytes", bytes.len())));
    }
    let buffer = given(std::ptr::NonNull::new(buffer), "buffer")?;
    unsafe { buffer.as_ptr().copy_from(bytes.as_ptr().cast(), bytes.len()) };
    Ok(())
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guarded(|| panic!("on purpose")), Status::InternalError);
    assert_eq!(unsafe { CStr::from_ptr(hg_last_error()) }, c"hopgraph panicked");
}
