//! The parts of the window's state. None of them knows what shows it or what changes it.

pub mod analysis;
pub mod camera;
pub mod clock;
pub mod controls;
pub mod filter;
pub mod gamepad;
pub mod ghost;
pub mod goal_choice;
pub mod job;
pub mod layout;
pub mod messages;
pub mod mode;
pub mod notices;
pub mod play;
pub mod playtest_run;
pub mod presets;
pub mod process;
pub mod prompt;
pub mod rebake;
pub mod selection;
pub mod settings;
pub mod shapes;
pub mod tracing;
pub mod upstream;
pub mod why_not_query;
