//! Takes dropped files before miniquad sees them. It would raise no event for a file, and panic on a folder.

#![expect(unsafe_code, reason = "Windows has no other way to hear of a drop")]

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::Mutex;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{EnumThreadWindows, WM_DROPFILES};

static DROPPED: Mutex<Option<PathBuf>> = Mutex::new(None);

/// It has to be called on the window's thread.
pub fn catch_drops() {
    // SAFETY: `watch` has the signature that is asked for, and ignores its second argument.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(watch), 0) };
}

pub fn take_dropped() -> Option<PathBuf> {
    DROPPED.lock().ok()?.take()
}

unsafe extern "system" fn watch(window: HWND, _: LPARAM) -> i32 {
    // SAFETY: the window is this thread's, and `receive` lives as long as the program.
    unsafe { SetWindowSubclass(window, Some(receive), 0, 0) };
    true.into()
}

unsafe extern "system" fn receive(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    if message != WM_DROPFILES {
        // SAFETY: the message is passed on as it came.
        return unsafe { DefSubclassProc(window, message, word, long) };
    }
    let list = word as HDROP;
    // SAFETY: with this message `word` is a list of files, and the buffer is as long as it is said to be.
    let name = unsafe {
        let length = DragQueryFileW(list, 0, std::ptr::null_mut(), 0);
        let mut name = vec![0; length as usize + 1];
        let copied = DragQueryFileW(list, 0, name.as_mut_ptr(), length + 1);
        DragFinish(list);
        name.truncate(copied as usize);
        name
    };
    if let Ok(mut dropped) = DROPPED.lock() {
        *dropped = Some(OsString::from_wide(&name).into());
    }
    0
}
