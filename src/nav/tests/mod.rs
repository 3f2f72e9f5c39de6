mod courses;
mod followers;
mod moving;
mod nodes;
mod pilots;
mod routes;
mod through_time;
