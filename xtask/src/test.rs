//! `cargo xtask test`

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use grudgeball_bundle::{Profile, SITE_VARIABLE, TARGET, tool, workspace_dir};
use tempfile::TempDir;

use crate::{WORKSPACE, binary, client, dist, reddit, setup, step};

type Part = fn(&[&str]) -> Result<()>;

const PARTS: [(&str, Part); 4] =
    [("wasm", wasm), ("full", full), ("browser", browser), ("devvit", devvit)];

/// Runs the parts named before any `--`, or all of them, each with the arguments after it.
pub(crate) fn parts(args: &[&str]) -> Result<()> {
    let mut halves = args.splitn(2, |&arg| arg == "--");
    let (names, runner_args) = (halves.next().unwrap_or(&[]), halves.next().unwrap_or(&[]));
    let all = PARTS.map(|(name, _)| name);
    let find = |name: &&str| {
        let part = PARTS.iter().find(|(known, _)| known == name);
        part.with_context(|| format!("there is no part `{name}`: choose from {}", all.join(", ")))
    };
    let names = if names.is_empty() { &all } else { names };
    let parts = names.iter().map(find).collect::<Result<Vec<_>>>()?;
    parts.into_iter().try_for_each(|(_, part)| part(runner_args))
}

/// The golden drops, in the engine that browsers use.
fn wasm(args: &[&str]) -> Result<()> {
    setup::wasm_target()?;
    tool::npm_ci(workspace_dir())?;
    // Cargo starts the runner in the folder of the crate under test, two below the workspace.
    let runner = "node ../../node_modules/jiti/lib/jiti-cli.mjs ../../tests/support/run-wasm.ts";
    step(
        tool::cargo()
            .args(["test", "--target", TARGET, "--package", "grudgeball-core", "--test", "golden"])
            .args(args)
            .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER", runner),
    )
}

/// Every crate with every feature: the real stores, and the binary as a process.
fn full(args: &[&str]) -> Result<()> {
    setup::redis_server()?;
    step(full_command()?.args(args))
}

fn full_command() -> Result<Command> {
    let mut command = tool::cargo();
    command.arg("test").args(WORKSPACE.split(' '));
    command.env(SITE_VARIABLE, client::site_dir()?);
    Ok(command)
}

fn browser(args: &[&str]) -> Result<()> {
    setup::redis_server()?;
    let mut playwright = setup::npm_script("@playwright/test/cli.js")?;
    let elsewhere = TempDir::new()?;
    let binary = server_binary(elsewhere.path())?;
    playwright.env(SITE_VARIABLE, client::site_dir()?).env("GRUDGEBALL_BIN", binary);
    step(playwright.arg("test").args(args))
}

/// The Reddit app as it would be uploaded, on a stand-in for Reddit.
fn devvit(args: &[&str]) -> Result<()> {
    setup::redis_server()?;
    reddit::build(Profile::Small)?;
    let mut playwright = setup::npm_script("@playwright/test/cli.js")?;
    step(playwright.args(["test", "--config", "tests/devvit"]).args(args))
}

/// The binary as a host gets it: out of an archive, in a folder outside the checkout.
fn server_binary(dir: &Path) -> Result<PathBuf> {
    if let Some(given) = env::var_os("GRUDGEBALL_BIN") {
        return Ok(given.into());
    }
    // The binary's tests build it. `cargo build` would compile its dependencies a second time.
    step(full_command()?.args(["--no-run", "--quiet"]))?;
    dist::unpack(&dist::pack(&binary("debug")?, dir)?, dir)
}
