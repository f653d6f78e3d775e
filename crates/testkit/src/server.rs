//! The `grudgeball` binary as a process.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;

use tempfile::{NamedTempFile, TempDir};

use crate::eventually;

/// How to start a server. Every server started from one of these, or a clone, has the same folder.
#[derive(Clone)]
pub struct Launch {
    binary: PathBuf,
    home: Arc<TempDir>,
    flags: Vec<String>,
    variables: Vec<(String, String)>,
}

impl Launch {
    /// On free ports, at noon, so that no test meets midnight by chance.
    pub fn new(binary: impl AsRef<Path>) -> Self {
        let binary = binary.as_ref().to_owned();
        let home = Arc::new(TempDir::new().unwrap());
        let launch = Self { binary, home, flags: Vec::new(), variables: Vec::new() };
        let data_dir = launch.data_dir();
        launch
            .variable("LISTEN", "127.0.0.1:0")
            .variable("SSH_LISTEN", "127.0.0.1:0")
            .variable("DATA_DIR", data_dir.to_str().unwrap())
            .variable("CLOCK_START", "2026-12-25T12:00:00Z")
    }

    /// Adds to the flags of `serve`.
    pub fn flags(&self, flags: &[&str]) -> Self {
        let mut launch = self.clone();
        launch.flags.extend(flags.iter().map(|&flag| flag.to_owned()));
        launch
    }

    /// Sets `GRUDGEBALL_<name>`.
    pub fn variable(&self, name: &str, value: &str) -> Self {
        self.system_variable(&format!("GRUDGEBALL_{name}"), value)
    }

    /// Sets a variable that is not the game's own.
    pub fn system_variable(&self, name: &str, value: &str) -> Self {
        let mut launch = self.clone();
        launch.variables.push((name.to_owned(), value.to_owned()));
        launch
    }

    /// Where the embedded store goes.
    pub fn data_dir(&self) -> PathBuf {
        self.home.path().join("data")
    }

    /// Returns once the server has printed its address.
    pub fn start(&self) -> Server {
        let mut server = self.spawn();
        server.url = eventually("the server's address", || {
            let ended = server.child.try_wait().unwrap();
            let output = server.output();
            assert_eq!(ended, None, "{output}");
            Some(output.split_once("running at ")?.1.split_once('\n')?.0.to_owned())
        });
        server
    }

    /// What a start that must fail says.
    pub fn error(&self) -> String {
        let mut server = self.spawn();
        let status = server.wait();
        let output = server.output();
        assert!(matches!(status.code(), Some(1 | 2)), "{status}: {output}");
        output
    }

    fn spawn(&self) -> Server {
        let log = NamedTempFile::new_in(self.home.path()).unwrap();
        let append = || File::options().append(true).open(log.path()).unwrap();
        let child = Command::new(&self.binary)
            .arg("serve")
            .args(&self.flags)
            .env_clear()
            .envs(self.variables.clone())
            .stdout(append())
            .stderr(append())
            .spawn()
            .unwrap();
        Server { url: String::new(), child, log, _home: self.home.clone() }
    }
}

/// A running server. Dropping it is `kill -9`.
pub struct Server {
    /// Such as `http://127.0.0.1:40123`.
    pub url: String,
    child: Child,
    log: NamedTempFile,
    _home: Arc<TempDir>,
}

impl Server {
    /// The host and port.
    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Standard output and standard error, so far.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// Sends a signal, and does not wait for its effect.
    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        let pid = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(pid, signal).unwrap();
    }

    pub fn wait(&mut self) -> ExitStatus {
        eventually("the server to end", || self.child.try_wait().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            self.wait();
        }
        if std::thread::panicking() {
            eprintln!("The server said:\n{}", self.output());
        }
    }
}
