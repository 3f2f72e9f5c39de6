mod followers;
mod nodes;
mod routes;
