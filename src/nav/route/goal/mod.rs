//! What a body is asked to do.

mod aim;
mod climb_target;
mod destinations;
mod field;
mod landing;
mod target;
mod value;

pub(crate) use aim::Aim;
pub(crate) use climb_target::ClimbTarget;
pub(crate) use destinations::{Destination, Destinations, arrival_radius, on_node};
pub(crate) use field::{Centre, Field, Fit};
pub(crate) use landing::Leap;
pub(crate) use target::Target;
pub(crate) use value::{Band, Rule};

pub use value::Goal;
