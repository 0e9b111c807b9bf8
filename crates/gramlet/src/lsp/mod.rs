//! The language server.
//!
//! One thread owns all state and answers the editor (`server`, `actions`). It hands each version
//! of a `buffer` to a worker for the rules' findings, and then to another for the whole engine's
//! (`worker`), whose models load in the background (`engines`).

mod actions;
mod buffer;
mod client;
mod dismissed;
mod document;
mod engines;
mod project;
mod server;
mod worker;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use etcetera::BaseStrategy;
use lsp_server::Connection;
use serde_json::json;

use crate::config::Overrides;
use crate::engine::EngineArgs;

const FOR_EDITORS: &str =
    "`gramlet lsp` is for an editor to start; to check a file here, use `gramlet check`";

/// The flags of `gramlet lsp`.
#[derive(Debug, Args)]
pub struct LspArgs {
    /// Accepted because some editors pass it: there is no other transport
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    engine: EngineArgs,
}

/// Serves one editor on standard input and output, until it says to exit.
pub fn run(args: LspArgs) -> Result<()> {
    ensure!(!io::stdin().is_terminal(), FOR_EDITORS);
    let (connection, io_threads) = Connection::stdio();
    let (id, editor) = connection.initialize_start().context(FOR_EDITORS)?;
    let capabilities = json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "codeActionProvider": { "codeActionKinds": [actions::QUICK_FIX, actions::FIX_ALL] },
        "executeCommandProvider": { "commands": actions::COMMANDS },
    });
    let about = json!({ "name": "gramlet", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(
        id,
        json!({ "capabilities": capabilities, "serverInfo": about }),
    )?;

    let was_shut_down = server::Server::new(&connection, &editor, args)?.serve(&connection);
    ensure!(
        was_shut_down,
        "the editor left without asking the server to shut down"
    );
    drop(connection);
    Ok(io_threads.join()?)
}

/// The folder for what belongs to the user and to no project.
fn user_folder() -> Result<PathBuf> {
    match crate::store::chosen_home() {
        Some(home) => Ok(home),
        None => Ok(etcetera::base_strategy::choose_native_strategy()?
            .config_dir()
            .join("gramlet")),
    }
}
