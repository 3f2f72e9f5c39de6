//! A hash as files hold it.

use crate::sim::StableHash;

impl StableHash {
    pub fn hex(self) -> String {
        format!("{:016x}", self.finish())
    }
}
