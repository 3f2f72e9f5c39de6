//! A hash that is the same on every platform and in every release, so it can be written to files.

use super::Vec2;

/// 64-bit FNV-1a.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StableHash(u64);

impl Default for StableHash {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl StableHash {
    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn word(&mut self, word: u64) {
        self.bytes(&word.to_le_bytes());
    }

    pub fn number(&mut self, number: f64) {
        // Adding zero makes -0.0 hash as 0.0.
        self.word((number + 0.0).to_bits());
    }

    pub fn point(&mut self, point: Vec2) {
        self.number(point.x);
        self.number(point.y);
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
