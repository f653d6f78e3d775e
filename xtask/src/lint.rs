//! `cargo xtask lint`

use std::process::Command;

use anyhow::Result;
use grudgeball_bundle::{SITE_VARIABLE, TARGET, tool};

use crate::{cargo, client, setup, step};

/// The quickest checks come first.
pub(crate) fn all() -> Result<()> {
    cargo("fmt --all --check")?;
    step(setup::npm_script("eslint/bin/eslint.js")?.args(["--max-warnings", "0"]))?;
    step(&mut setup::npm_script("typescript/bin/tsc")?)?;

    setup::wasm_target()?;
    // The binary embeds a built client. The client itself is checked for its own target.
    let native = "--workspace --exclude grudgeball-client --all-targets --all-features";
    step(clippy(native).env(SITE_VARIABLE, client::site_dir()?))?;
    let wasm = format!("--target {TARGET} --package");
    step(&mut clippy(&format!("{wasm} grudgeball-client --all-targets --all-features")))?;
    step(&mut clippy(&format!("{wasm} grudgeball-core --lib --test golden")))?;
    // This is the server that Reddit runs: no tokio, no Redis client, no disk.
    step(&mut clippy(&format!("{wasm} grudgeball-server --no-default-features")))
}

fn clippy(selection: &str) -> Command {
    let mut command = tool::cargo();
    command.arg("clippy").args(selection.split(' ')).args(["--", "--deny", "warnings"]);
    command
}
