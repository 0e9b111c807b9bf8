//! The `gramlet` program: its command line, language server and HTTP server.
//!
//! This library exists for the program's own tests and benchmarks. To embed the checker, use
//! `gramlet-check`.

mod cache;
mod changes;
pub mod cli;
mod config;
pub mod engine;
mod files;
mod landmark;
mod lsp;
mod report;
mod server;
pub mod store;
mod terminal;
mod unknown_word;
