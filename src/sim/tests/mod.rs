mod controllers;
mod moves;
mod properties;
