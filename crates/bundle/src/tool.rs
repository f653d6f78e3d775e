//! The programs that a build runs.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// What a calling cargo or clippy sets for its child. Passed on, these would change the flags of
/// an inner build, or tell its build scripts of features and targets that are not theirs.
const INHERITED_PREFIXES: &[&str] = &[
    "CARGO_CFG_",
    "CARGO_FEATURE_",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "CARGO_PRIMARY_PACKAGE",
    "CLIPPY_",
    "OUT_DIR",
    "RUSTC_WORKSPACE_WRAPPER",
];

/// The cargo that started this process, set to run in the workspace as if started from a shell.
pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(crate::workspace_dir());
    for (name, _) in env::vars_os() {
        if INHERITED_PREFIXES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}

/// Node.js, or how to get it.
pub fn node() -> Result<Command> {
    from_node_js("node")
}

/// Installs the packages that `dir` locks, unless that very lock file was installed last.
pub fn npm_ci(dir: &Path) -> Result<()> {
    let wanted = fs::read(dir.join("package-lock.json"))?;
    let stamp = dir.join("node_modules/.installed-lock");
    if fs::read(&stamp).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    node()?;
    run(from_node_js(if cfg!(windows) { "npm.cmd" } else { "npm" })?
        .args(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"])
        .current_dir(dir))?;
    Ok(fs::write(stamp, wanted)?)
}

fn from_node_js(program: &str) -> Result<Command> {
    ensure!(
        is_installed(program),
        "`{program}` is not on PATH. Install Node.js 20.19 or later, with npm: \
         `sudo apt-get install nodejs npm`, `brew install node` or `winget install OpenJS.NodeJS`"
    );
    Ok(Command::new(program))
}

/// Whether `program --version` works.
pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success())
}

/// Runs `command` to its end, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start `{}`", line(command)))?;
    ensure!(status.success(), "`{}` failed ({status})", line(command));
    Ok(())
}

/// `command` as it would be typed.
pub fn line(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
