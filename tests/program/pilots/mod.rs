//! From a drill or a minute of play to trips, in games whose physics is not ours.

mod course;
mod drills;
mod engines;
mod job;
mod player;
mod survey;
mod toy;
mod traces;
mod traits;
mod trial;
