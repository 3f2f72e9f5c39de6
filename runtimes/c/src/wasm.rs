//! Memory for a WebAssembly host, which has no `malloc` to make arguments with.

use std::alloc::{self, Layout};

/// Enough for every struct in the header.
const ALIGNMENT: usize = align_of::<f64>();

/// The allocator takes no empty layout.
fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), ALIGNMENT).ok()
}

/// `size` zeroed bytes, or null if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn hg_allocate(size: usize) -> *mut u8 {
    layout(size).map_or(std::ptr::null_mut(), |layout| unsafe { alloc::alloc_zeroed(layout) })
}

/// # Safety
/// `bytes` is null, or came from `hg_allocate(size)` and has not been given back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_deallocate(bytes: *mut u8, size: usize) {
    if let Some(layout) = layout(size)
        && !bytes.is_null()
    {
        unsafe { alloc::dealloc(bytes, layout) };
    }
}
