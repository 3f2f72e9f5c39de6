//! Short lists of what has been worked out, in which the most recently used comes first.

/// How many entries a list keeps.
pub(super) const REMEMBERED: usize = 8;

/// Brings the entry that `fits` to the front.
#[inline]
pub(super) fn recall<T>(memory: &mut [T], fits: impl Fn(&T) -> bool) -> Option<&mut T> {
    let index = memory.iter().position(fits)?;
    if index > 0 {
        memory[..=index].rotate_right(1);
    }
    memory.first_mut()
}

pub(super) fn remember<T>(memory: &mut Vec<T>, entry: T) {
    memory.truncate(REMEMBERED - 1);
    memory.insert(0, entry);
}
