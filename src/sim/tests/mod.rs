mod moves;
mod properties;
