//! What the window has lately said.

use crate::draw::Ink;

/// How long a message stays, in seconds.
const LINGER: f64 = 5.0;

/// How many are shown at once.
const MOST: usize = 4;

/// The latest last.
#[derive(Default)]
pub struct Messages(Vec<Message>);

pub struct Message {
    pub text: String,
    pub ink: Ink,
    /// When it was said, in seconds.
    time: f64,
}

impl Messages {
    pub fn say(&mut self, text: String, ink: Ink, now: f64) {
        self.0.retain(|message| message.text != text);
        self.0.drain(..self.0.len().saturating_sub(MOST - 1));
        self.0.push(Message { text, ink, time: now });
    }

    /// The latest first.
    pub fn fresh(&self, now: f64) -> impl Iterator<Item = &Message> {
        self.0.iter().rev().filter(move |message| now - message.time < LINGER)
    }
}
