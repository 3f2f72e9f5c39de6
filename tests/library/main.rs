//! The library, as a game links it.

#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod allocation;
mod heap;
mod layers;
mod released;
