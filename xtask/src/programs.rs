//! The programs that tests start, and getting those that this machine lacks.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use grudgeball_bundle::{tool, workspace_dir};

use crate::step;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Program {
    /// Any one of these will do.
    commands: &'static [&'static str],
    /// Its package on Debian, on Ubuntu and in Homebrew.
    packages: [&'static str; 3],
}

pub(crate) const REDIS: Program =
    Program { commands: &["redis-server"], packages: ["redis-server", "redis-server", "redis"] };
pub(crate) const NGINX: Program = Program { commands: &["nginx"], packages: ["nginx"; 3] };
pub(crate) const OPENSSL: Program = Program { commands: &["openssl"], packages: ["openssl"; 3] };
pub(crate) const SSH: Program =
    Program { commands: &["ssh"], packages: ["openssh-client", "openssh-client", "openssh"] };
pub(crate) const CHROMIUM: Program = Program {
    commands: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    packages: ["chromium", "chromium-browser", "google-chrome"],
};
pub(crate) const FIREFOX: Program = Program {
    commands: &["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
    packages: ["firefox-esr", "firefox", "firefox"],
};
/// This and the next are only ever asked for on Linux.
pub(crate) const WEBKIT: Program =
    Program { commands: &["WebKitWebDriver"], packages: ["webkit2gtk-driver"; 3] };
pub(crate) const XVFB: Program = Program { commands: &["Xvfb"], packages: ["xvfb"; 3] };

/// In the order of [`Program::packages`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum System {
    Debian,
    Ubuntu,
    MacOs,
}

impl Program {
    pub(crate) fn path(self) -> Option<PathBuf> {
        // Debian puts servers in /usr/sbin, which only root has on PATH.
        let folders = env::var_os("PATH").unwrap_or_default();
        let folders = Vec::from_iter(env::split_paths(&folders).chain(["/usr/sbin".into()]));
        let folders = env::join_paths(folders).ok();
        self.commands.iter().find_map(|name| which::which_in(name, folders.as_ref(), ".").ok())
    }
}

impl System {
    fn current() -> Option<Self> {
        if cfg!(target_os = "macos") {
            return Some(Self::MacOs);
        }
        Self::of_release(&std::fs::read_to_string("/etc/os-release").ok()?)
    }

    fn of_release(os_release: &str) -> Option<Self> {
        let ids =
            os_release.lines().filter(|it| it.starts_with("ID=") || it.starts_with("ID_LIKE="));
        let is_like = |id| ids.clone().any(|line| line.contains(id));
        is_like("ubuntu").then_some(Self::Ubuntu).or(is_like("debian").then_some(Self::Debian))
    }
}

/// Installs those of `programs` that are missing. It asks before it uses `sudo`.
pub(crate) fn install(programs: impl IntoIterator<Item = Program>) -> Result<()> {
    let mut missing = Vec::from_iter(programs.into_iter().filter(|it| it.path().is_none()));
    missing.sort();
    missing.dedup();
    if missing.is_empty() {
        return Ok(());
    }
    let names = Vec::from_iter(missing.iter().map(|program| program.commands[0])).join(", ");
    let system = System::current().with_context(|| {
        format!("this needs {names} on PATH. Only Debian, Ubuntu and macOS get them unaided")
    })?;
    let packages = Vec::from_iter(missing.iter().map(|program| program.packages[system as usize]));
    match system {
        System::MacOs => {
            ensure!(tool::is_installed("brew"), "this needs {names}, or Homebrew to install them");
            step(Command::new("brew").arg("install").args(packages))
        }
        System::Debian | System::Ubuntu => apt_install(&packages),
    }
}

fn apt_install(packages: &[&str]) -> Result<()> {
    let is_root = Command::new("id").arg("-u").output()?.stdout.trim_ascii() == b"0";
    let mut install = Command::new(if is_root { "sh" } else { "sudo" });
    install.args((!is_root).then_some("sh")).arg("xtask/src/apt-install.sh").args(packages);
    let line = tool::line(&install);
    if !is_root && !agrees(&format!("Some programs are missing. Run `{line}`?"))? {
        bail!("some programs are missing. Install them with `{line}`");
    }
    step(install.current_dir(workspace_dir()))
}

/// With no terminal, there is nobody to agree.
fn agrees(question: &str) -> Result<bool> {
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        eprint!("{question} [y/N] ");
        io::stdin().read_line(&mut answer)?;
    }
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_is_known_by_what_it_derives_from() {
        for (release, system) in [
            ("NAME=\"Debian GNU/Linux\"\nID=debian\n", Some(System::Debian)),
            ("ID=ubuntu\nID_LIKE=debian\n", Some(System::Ubuntu)),
            ("ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n", Some(System::Ubuntu)),
            ("ID=fedora\nVARIANT_ID=not-debian\n", None),
        ] {
            assert_eq!(System::of_release(release), system, "{release}");
        }
    }
}
