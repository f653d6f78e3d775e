//! The rules of the games, and the types that travel between client and server.
