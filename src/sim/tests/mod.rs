mod climbing;
mod controllers;
mod flying;
mod moves;
mod moving;
mod properties;
mod reacting;
