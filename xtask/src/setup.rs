//! Installs the parts of Rust and the npm packages that a task needs.

use std::process::Command;

use anyhow::Result;
use grudgeball_bundle::{TARGET, require_target, tool, workspace_dir};

use crate::step;

pub(crate) fn wasm_target() -> Result<()> {
    if require_target().is_err() && tool::is_installed("rustup") {
        step(Command::new("rustup").args(["target", "add", TARGET]))?;
    }
    require_target()
}

/// Installs `component` if `cargo SUBCOMMAND` is missing.
pub(crate) fn rust_component(subcommand: &str, component: &str) -> Result<()> {
    if tool::cargo().args([subcommand, "--version"]).output()?.status.success() {
        return Ok(());
    }
    step(Command::new("rustup").args(["component", "add", component]))
}

/// A script of the workspace's npm packages, given by its path under `node_modules`.
pub(crate) fn npm_script(path: &str) -> Result<Command> {
    tool::npm_ci(workspace_dir())?;
    let mut node = tool::node()?;
    node.arg(format!("node_modules/{path}")).current_dir(workspace_dir());
    Ok(node)
}
