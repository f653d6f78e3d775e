//! The project's automation. Run `cargo xtask` for the list of tasks.

mod client;
mod dist;
mod lint;
mod programs;
mod reddit;
mod setup;
mod test;

use std::env;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Args, CommandFactory, Parser, Subcommand};
use grudgeball_bundle::{Profile, SITE_VARIABLE, tool};

const SITE_HELP: &str =
    "Set GRUDGEBALL_SITE to a built client, such as target/site, and no task builds another.";

// Cargo compiles a dependency again for each set of features, and the selected packages decide
// that set. So the linter and the tests share these selections, and a new crate needs no new one.
const WORKSPACE: &str = "--workspace --all-features";
/// The server as Reddit runs it: no tokio, no Redis client, no disk.
const WASM_SERVER: &str = "--target wasm32-unknown-unknown --package grudgeball-devvit";

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The project's automation", after_help = SITE_HELP)]
struct Cli {
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Debug, PartialEq, Subcommand)]
enum Task {
    /// Build quickly and start the game on its demo day; ARGS go to `grudgeball serve`
    Play(PassedOn),
    /// Build the release binary, with the client inside
    Build,
    /// Pack that binary and the manual into target/dist
    Dist,
    /// Build the client alone, and weigh it
    Client {
        #[command(flatten)]
        speed: Speed,
        /// Where to write it [default: target/site]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Build the Devvit app into dist/
    Reddit(Speed),
    /// Run rustfmt, ESLint, tsc and clippy
    Lint {
        /// Leave out clippy, which is the slowest
        #[arg(long)]
        no_clippy: bool,
    },
    /// Run the tests: the usual parts, or those that are named
    Test(test::Flags),
    /// Load the release binary on loopback, and print the figures
    Bench(PassedOn),
    /// Let crowds of bots play; `sim --help` lists the studies
    Sim(PassedOn),
    /// Write fixtures/ again from the rules
    Fixtures,
}

// Another program's arguments, `--help` among them.
#[derive(Debug, PartialEq, Args)]
#[command(disable_help_flag = true)]
struct PassedOn {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<String>,
}

#[derive(Debug, PartialEq, Args)]
struct Speed {
    /// Build sooner, and larger
    #[arg(long)]
    quick: bool,
}

impl Speed {
    fn profile(&self) -> Profile {
        if self.quick { Profile::Quick } else { Profile::Small }
    }
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().task {
        Some(task) => run(task),
        None => Cli::command().print_help().map_err(Into::into),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Play(PassedOn { args }) => play(&args),
        Task::Build => build().map(|binary| println!("Built {}", binary.display())),
        Task::Dist => dist::pack(&build()?, &target_dir()?.join("dist"))
            .map(|archive| println!("Wrote {}", archive.display())),
        Task::Client { speed, out } => client::build(speed.profile(), out.as_deref()).map(drop),
        Task::Reddit(speed) => reddit::build(speed.profile()),
        Task::Lint { no_clippy: false } => lint::all(),
        Task::Lint { no_clippy: true } => lint::all_but_clippy(),
        Task::Test(flags) => test::run(&flags),
        Task::Bench(PassedOn { args }) => bench(&args),
        Task::Sim(PassedOn { args }) => sim(&args),
        Task::Fixtures => {
            cargo("run --package grudgeball-core --example fixtures")?;
            cargo("run --package grudgeball-catacombs --example golden_runs")
        }
    }
}

fn build() -> Result<PathBuf> {
    setup::wasm_target()?;
    tool::node()?;
    let mut build = tool::cargo();
    build.args(["build", "--release", "--package", "grudgeball"]);
    // Its build script then shares the other tasks' build of the client.
    step(build.env("CARGO_TARGET_DIR", target_dir()?))?;
    binary("release")
}

/// The wait for the first build matters more here than the server's speed.
fn play(flags: &[String]) -> Result<()> {
    eprintln!("Step 1 of 2: building the games for the browser");
    let site_dir = client::write(Profile::Quick, None)?.1;
    eprintln!("Step 2 of 2: building the server");
    let mut build = tool::cargo();
    build.args(["build", "--package", "grudgeball", "--no-default-features"]);
    step(build.args(["--profile", "quick"]).env(SITE_VARIABLE, site_dir))?;
    let mut server = Command::new(binary("quick")?);
    server.arg("serve").args(flags);
    if !flags.iter().any(|flag| flag == "--demo") {
        server.arg("--demo");
    }
    // Becoming the server lets a signal sent to this process stop it cleanly.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut server).into());
    #[cfg(not(unix))]
    tool::run(&mut server)
}

fn bench(flags: &[String]) -> Result<()> {
    programs::install([programs::REDIS])?;
    let mut load = tool::cargo();
    load.args(["run", "--release", "--package", "grudgeball-load", "--"]).arg(build()?);
    step(load.args(flags))
}

fn sim(args: &[String]) -> Result<()> {
    let mut sim = tool::cargo();
    sim.args(["run", "--profile", "sim", "--package", "grudgeball-sim", "--"]).args(args);
    if args.first().is_some_and(|study| study == "crashes")
        && env::var_os("GRUDGEBALL_BIN").is_none()
    {
        programs::install([programs::REDIS])?;
        sim.env("GRUDGEBALL_BIN", build()?);
    }
    step(&mut sim)
}

/// Runs cargo with arguments that hold no spaces of their own.
fn cargo(args: &str) -> Result<()> {
    step(tool::cargo().args(args.split(' ')))
}

/// Shows a command, then runs it.
fn step(command: &mut Command) -> Result<()> {
    eprintln!("$ {}", tool::line(command));
    tool::run(command)
}

/// Cargo's target folder, wherever it was told to put it.
fn target_dir() -> Result<PathBuf> {
    let mut ask = tool::cargo();
    ask.args(["metadata", "--no-deps", "--format-version", "1"]).stderr(Stdio::inherit());
    let output = ask.output().context("cannot start cargo")?;
    ensure!(output.status.success(), "`{}` failed", tool::line(&ask));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(metadata["target_directory"].as_str().context("cargo names no target folder")?.into())
}

fn binary(profile_dir: &str) -> Result<PathBuf> {
    Ok(target_dir()?
        .join(profile_dir)
        .join("grudgeball")
        .with_extension(env::consts::EXE_EXTENSION))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test::{Flags, Part};

    fn words(line: &str) -> Vec<String> {
        line.split_whitespace().map(String::from).collect()
    }

    fn parse(line: &str) -> Task {
        Cli::try_parse_from(words(&format!("xtask {line}"))).unwrap().task.unwrap()
    }

    #[test]
    fn another_programs_arguments_pass_whole_with_or_without_dashes() {
        for line in ["", "--help", "--listen 127.0.0.1:0", "safe --histories 1 --trace --seed 7"] {
            for dashes in ["", "--"] {
                let passed = || PassedOn { args: words(line) };
                assert_eq!(parse(&format!("play {dashes} {line}")), Task::Play(passed()));
                assert_eq!(parse(&format!("bench {dashes} {line}")), Task::Bench(passed()));
                assert_eq!(parse(&format!("sim {dashes} {line}")), Task::Sim(passed()));
            }
        }
    }

    #[test]
    fn a_runner_gets_what_follows_the_parts() {
        let parts = vec![Part::Full, Part::Devvit];
        let flags = Flags { parts, clippy: true, runner_args: words("bans -- --exact") };
        assert_eq!(parse("test --clippy full devvit -- bans -- --exact"), Task::Test(flags));
    }
}
