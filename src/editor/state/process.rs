//! Settings of the process that keep background work from holding up a frame. They are for Linux, where they were measured.

#![cfg_attr(target_os = "linux", expect(unsafe_code, reason = "the standard library has neither call"))]

/// Lets the window's thread go before this one, and before those that this one starts.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    {
        /// A third of the usual share of a busy core.
        const NICENESS: i32 = 5;
        // SAFETY: it takes and returns numbers. On Linux it acts on the calling thread alone.
        unsafe { libc::nice(NICENESS) };
    }
}

/// Has the allocator keep a frame's buffers for the next. Otherwise each frame maps them anew, and waits
/// whenever a job is mapping or freeing much. It also has whoever frees memory tidy it up, and not
/// whoever next asks for some. Without this, the worst frame of a drag in the window's benchmark takes twice as long.
pub fn keep_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, megabytes) in [
        (libc::M_MMAP_THRESHOLD, 32),
        (libc::M_TOP_PAD, 64),
        (libc::M_TRIM_THRESHOLD, 512),
        (libc::M_MXFAST, 0),
    ] {
        // SAFETY: it takes and returns numbers, and locks the allocator itself.
        unsafe { libc::mallopt(setting, megabytes << 20) };
    }
}
