//! From a trace to trips, in games whose physics is not ours: trace, fit, bake, export, pilot.

mod course;
mod engines;
mod job;
mod player;
mod toy;
mod traces;
mod trial;
