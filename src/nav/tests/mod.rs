mod followers;
mod nodes;
mod pilots;
mod routes;
