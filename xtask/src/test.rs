//! `cargo xtask test`

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, panic, thread};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use grudgeball_bundle::{Profile, SITE_VARIABLE, TARGET, tool, workspace_dir};
use tempfile::TempDir;

use crate::programs::{self, CHROMIUM, FIREFOX, NGINX, OPENSSL, Program, REDIS, SSH, WEBKIT, XVFB};
use crate::{WORKSPACE, binary, client, dist, reddit, setup, step};

#[derive(Debug, PartialEq, Args)]
pub(crate) struct Flags {
    #[arg(value_name = "PART")]
    pub(crate) parts: Vec<Part>,

    // This spares CI the minutes in which `cargo clippy` would go through every dependency again.
    /// Compile with clippy, and fail on any warning
    #[arg(long)]
    pub(crate) clippy: bool,

    /// For each part's runner: cargo or Playwright
    #[arg(last = true, value_name = "ARGS")]
    pub(crate) runner_args: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Part {
    /// The golden drops on wasm32
    Wasm,
    /// cargo test, with real stores and the binary as a process
    Full,
    /// The binary from an archive, played in Chromium
    Browser,
    /// The Reddit app on a test host
    Devvit,
    /// Each game in Firefox and in WebKitGTK. It runs only when it is named
    Engines,
}

impl Part {
    const USUAL: [Self; 4] = [Self::Wasm, Self::Full, Self::Browser, Self::Devvit];

    fn programs(self) -> Vec<Program> {
        let chromium = env::var_os("CHROMIUM").is_none().then_some(CHROMIUM);
        match self {
            Self::Wasm => Vec::new(),
            Self::Full if cfg!(unix) => vec![REDIS, SSH, OPENSSL, NGINX],
            Self::Full => vec![REDIS, SSH, OPENSSL],
            Self::Browser => [REDIS, SSH].into_iter().chain(chromium).collect(),
            Self::Devvit => [REDIS].into_iter().chain(chromium).collect(),
            Self::Engines if cfg!(target_os = "linux") => vec![FIREFOX, WEBKIT, XVFB],
            Self::Engines => vec![FIREFOX],
        }
    }

    fn run(self, flags: &Flags) -> Result<()> {
        let outcome = match self {
            Self::Wasm => wasm(flags),
            Self::Full => full(flags),
            Self::Browser => browser("playwright.config.ts", flags),
            Self::Engines => browser("tests/engines", flags),
            Self::Devvit => devvit(flags),
        };
        outcome.with_context(|| format!("{self:?}").to_lowercase())
    }
}

pub(crate) fn run(flags: &Flags) -> Result<()> {
    let parts = if flags.parts.is_empty() { &Part::USUAL } else { flags.parts.as_slice() };
    programs::install(parts.iter().flat_map(|part| part.programs()))?;
    if flags.clippy {
        setup::rust_component("clippy", "clippy")?;
    }
    match parts {
        [part] => part.run(flags),
        parts => side_by_side(parts, flags),
    }
}

/// Each part spends much of its time waiting, for a linker or for a marble to fall.
fn side_by_side(parts: &[Part], flags: &Flags) -> Result<()> {
    // What they share comes first.
    tool::npm_ci(workspace_dir())?;
    client::site_dir()?;
    let mut failures = Vec::new();
    thread::scope(|scope| {
        let running: Vec<_> = parts.iter().map(|part| scope.spawn(|| part.run(flags))).collect();
        for part in running {
            if let Err(error) = part.join().unwrap_or_else(|cause| panic::resume_unwind(cause)) {
                failures.push(format!("{error:#}"));
            }
        }
    });
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

/// The golden drops, in the engine that browsers use.
fn wasm(flags: &Flags) -> Result<()> {
    setup::wasm_target()?;
    tool::npm_ci(workspace_dir())?;
    // Cargo starts the runner in the folder of the crate under test, two below the workspace.
    let runner = "node ../../node_modules/jiti/lib/jiti-cli.mjs ../../tests/support/run-wasm.ts";
    step(
        tool::cargo()
            .args(["test", "--target", TARGET, "--package", "grudgeball-core", "--test", "golden"])
            .args(&flags.runner_args)
            .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER", runner),
    )
}

/// Every crate with every feature: the real stores, and the binary as a process.
fn full(flags: &Flags) -> Result<()> {
    build_all(flags)?;
    step(whole_workspace("test", flags)?.args(&flags.runner_args))
}

/// One selection for every part, so that no dependency is compiled twice.
fn build_all(flags: &Flags) -> Result<()> {
    step(whole_workspace("build", flags)?.arg("--all-targets"))
}

fn whole_workspace(verb: &str, flags: &Flags) -> Result<Command> {
    let mut command = tool::cargo();
    command.arg(verb).args(WORKSPACE.split(' ')).env(SITE_VARIABLE, client::site_dir()?);
    if flags.clippy {
        command.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
    }
    Ok(command)
}

fn browser(config: &str, flags: &Flags) -> Result<()> {
    let mut playwright = playwright(config, flags)?;
    let elsewhere = TempDir::new()?;
    let binary = server_binary(elsewhere.path(), flags)?;
    step(playwright.env(SITE_VARIABLE, client::site_dir()?).env("GRUDGEBALL_BIN", binary))
}

/// The Reddit app as it would be uploaded, on a stand-in for Reddit.
fn devvit(flags: &Flags) -> Result<()> {
    reddit::build(Profile::Small)?;
    step(&mut playwright("tests/devvit", flags)?)
}

/// It is told where each browser is, unless the user has said so.
fn playwright(config: &str, flags: &Flags) -> Result<Command> {
    let mut playwright = setup::npm_script("@playwright/test/cli.js")?;
    playwright.args(["test", "--config", config]).args(&flags.runner_args);
    for (variable, browser) in [("CHROMIUM", CHROMIUM), ("FIREFOX", FIREFOX)] {
        playwright.envs(
            browser.path().filter(|_| env::var_os(variable).is_none()).map(|it| (variable, it)),
        );
    }
    Ok(playwright)
}

/// The binary as a host gets it: out of an archive, in a folder outside the checkout.
fn server_binary(dir: &Path, flags: &Flags) -> Result<PathBuf> {
    if let Some(given) = env::var_os("GRUDGEBALL_BIN") {
        return Ok(given.into());
    }
    build_all(flags)?;
    dist::unpack(&dist::pack(&binary("debug")?, dir)?, dir)
}
