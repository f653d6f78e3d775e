//! `cargo xtask lint`

use std::process::Command;

use anyhow::Result;
use grudgeball_bundle::{SITE_VARIABLE, tool};

use crate::{WASM_SERVER, WORKSPACE, cargo, client, setup, step};

/// What is shipped or builds it. The tests are checked by running them.
const TYPESCRIPT_PROJECTS: [&str; 4] = [".", "crates/bundle", "crates/devvit", "crates/devvit/web"];

/// The quickest checks come first.
pub(crate) fn all() -> Result<()> {
    all_but_clippy()?;
    setup::rust_component("clippy", "clippy")?;
    // The binary embeds a built client.
    step(clippy(&format!("{WORKSPACE} --all-targets")).env(SITE_VARIABLE, client::site_dir()?))?;
    setup::wasm_target()?;
    step(&mut clippy(WASM_SERVER))
}

pub(crate) fn all_but_clippy() -> Result<()> {
    setup::rust_component("fmt", "rustfmt")?;
    cargo("fmt --all --check")?;
    step(setup::npm_script("eslint/bin/eslint.js")?.args(["--max-warnings", "0"]))?;
    for project in TYPESCRIPT_PROJECTS {
        step(setup::npm_script("typescript/bin/tsc")?.args(["--project", project]))?;
    }
    Ok(())
}

fn clippy(selection: &str) -> Command {
    let mut command = tool::cargo();
    command.arg("clippy").args(selection.split(' ')).args(["--", "--deny", "warnings"]);
    command
}
