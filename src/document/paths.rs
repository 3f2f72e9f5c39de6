//! Paths as the system resolves them.

use std::path::{Component, Path, PathBuf};

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where `path` leads, through every link. Nothing need be there yet, even at the far end of a link.
pub(super) fn real(path: &Path) -> PathBuf {
    soft_canonicalize::soft_canonicalize(path).unwrap_or_else(|_| as_spelled(path))
}

/// However they are spelled: through links, as hard links, or in another case where that makes no difference.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    real(a) == real(b) || (a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false))
}

/// With no `.` or `..` in it, and no look at the disk.
pub(super) fn as_spelled(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if part == Component::ParentDir {
            clean.pop();
        } else {
            clean.push(part);
        }
    }
    clean
}

/// `file` as a level in `folder` refers to it: relative, with forward slashes. It keeps the links that it
/// was spelled with, as long as they lead to the same file from there.
pub(crate) fn relative_to(folder: &Path, file: &Path) -> String {
    let spelled = steps(&as_spelled(folder), &as_spelled(file));
    if real(&folder.join(&spelled)) == real(file) {
        return spelled;
    }
    steps(&real(folder), &real(folder_of(file)).join(file.file_name().unwrap_or_default()))
}

fn steps(folder: &Path, file: &Path) -> String {
    let path = pathdiff::diff_paths(file, folder).unwrap_or_else(|| file.to_owned());
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
