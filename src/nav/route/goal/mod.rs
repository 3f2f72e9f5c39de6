//! What a body is asked to do. A new kind of goal is a variant of [`Target`], and a rule in `Journey::resolve` that
//! turns it into [`Destinations`].

mod aim;
mod climb_target;
mod destinations;
mod landing;
mod target;

pub(crate) use aim::Aim;
pub(crate) use climb_target::ClimbTarget;
pub(crate) use destinations::{Destination, Destinations, arrival_radius};
pub(crate) use landing::Leap;
pub(crate) use target::Target;
