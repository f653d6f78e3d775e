//! A `redis-server` of one test's own.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::certificate::make_certificate;

const INSTALL: &str = "install it with `apt-get install redis-server` or `brew install redis`";
const START_ATTEMPTS: usize = 10;
const START_TIMEOUT: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A Redis on a free loopback port, which syncs each write to disk. Dropping it kills it.
pub struct RedisServer {
    process: Option<Child>,
    port: u16,
    options: Vec<String>,
    dir: TempDir,
}

impl RedisServer {
    /// Starts an empty Redis, and waits until it is ready.
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    /// Starts one with more options, such as `["--appendonly", "no"]`.
    pub fn start_with(options: &[&str]) -> Self {
        let dir = TempDir::new().expect("a temporary folder");
        let options = options.iter().map(ToString::to_string).collect();
        let mut server = Self { process: None, port: 0, options, dir };
        server.launch(free_port);
        server
    }

    /// Its address, as `redis://127.0.0.1:PORT`.
    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    /// Runs one command through `redis-cli`, and gives what that printed.
    pub fn command(&self, words: &[&str]) -> String {
        let output = Command::new("redis-cli").args(["-u", &self.url()]).args(words).output();
        let output = output.unwrap_or_else(|error| panic!("no redis-cli ({error}): {INSTALL}"));
        assert!(output.status.success(), "redis-cli {words:?} failed: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Listens for TLS as well. Gives that `rediss://` address, and the file of its certificate.
    pub fn add_tls(&self) -> (String, PathBuf) {
        make_certificate(self.dir.path());
        let files = ["tls-cert-file", "certificate.pem", "tls-key-file", "key.pem"];
        let settings = [&["CONFIG", "SET", "tls-auth-clients", "no"], files.as_slice()].concat();
        assert_eq!(self.command(&settings), "OK");
        let port = self.listen_elsewhere("tls-port");
        (format!("rediss://127.0.0.1:{port}"), self.dir.path().join("certificate.pem"))
    }

    /// Gives its address to `primary` and becomes its replica, but keeps its connections, as a
    /// managed Redis does.
    pub fn fail_over_to(&mut self, primary: &mut Self) {
        let address = self.port;
        self.port = self.listen_elsewhere("port");
        let port = address.to_string();
        assert_eq!(primary.command(&["CONFIG", "SET", "port", &port]), "OK");
        primary.port = address;
        assert_eq!(self.command(&["REPLICAOF", "127.0.0.1", &port]), "OK");
    }

    /// Sets one of its ports to a free one. Another process can take a port before Redis binds it.
    fn listen_elsewhere(&self, setting: &str) -> u16 {
        let binds =
            |port: &u16| self.command(&["CONFIG", "SET", setting, &port.to_string()]) == "OK";
        let port = (0..START_ATTEMPTS).map(|_| free_port()).find(binds);
        port.unwrap_or_else(|| panic!("redis-server did not take a {setting}:\n{}", self.log()))
    }

    /// Ends it as `kill -9` does.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            // These fail only if it has already ended.
            let _ = process.kill();
            let _ = process.wait();
        }
    }

    /// Kills it if it is running, and starts it again on the same port with the same data.
    pub fn restart(&mut self) {
        self.kill();
        let port = self.port;
        self.launch(|| port);
    }

    /// Stops it in its tracks, with its sockets open, as a hung machine would be.
    #[cfg(unix)]
    pub fn freeze(&self) {
        use rustix::process::{Signal, WaitOptions, kill_process, waitpid};
        kill_process(self.pid(), Signal::STOP).expect("redis-server takes a signal");
        waitpid(Some(self.pid()), WaitOptions::UNTRACED).expect("redis-server stops");
    }

    /// Undoes [`RedisServer::freeze`].
    #[cfg(unix)]
    pub fn thaw(&self) {
        use rustix::process::{Signal, kill_process};
        kill_process(self.pid(), Signal::CONT).expect("redis-server takes a signal");
    }

    #[cfg(unix)]
    fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(self.process.as_ref().expect("redis-server is running"))
    }

    /// Tries more than once, because another process can take a port before Redis binds it.
    fn launch(&mut self, port: impl Fn() -> u16) {
        for _ in 0..START_ATTEMPTS {
            self.port = port();
            if self.try_launch() {
                return;
            }
            self.kill();
            sleep(POLL_INTERVAL * 10);
        }
        panic!("redis-server did not start:\n{}", self.log());
    }

    /// Goes by the log, since an answer on the port could be some other process's.
    fn try_launch(&mut self) -> bool {
        let log = File::create(self.dir.path().join("log")).expect("a log file");
        let process = Command::new("redis-server")
            .args(["--bind", "127.0.0.1", "--port", &self.port.to_string(), "--save", ""])
            .args(["--appendonly", "yes", "--appendfsync", "always"])
            .args(&self.options)
            .current_dir(self.dir.path())
            .stdin(Stdio::null())
            .stdout(log)
            .spawn();
        self.process =
            Some(process.unwrap_or_else(|error| panic!("no redis-server ({error}): {INSTALL}")));
        let started = Instant::now();
        while started.elapsed() < START_TIMEOUT {
            if self.log().contains("Ready to accept connections") {
                return true;
            }
            if !matches!(self.process.as_mut().map(Child::try_wait), Some(Ok(None))) {
                return false;
            }
            sleep(POLL_INTERVAL);
        }
        panic!("redis-server is still not ready:\n{}", self.log());
    }

    fn log(&self) -> String {
        fs::read_to_string(self.dir.path().join("log")).unwrap_or_default()
    }
}

impl Drop for RedisServer {
    fn drop(&mut self) {
        self.kill();
    }
}

pub(crate) fn free_port() -> u16 {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
    listener.and_then(|listener| listener.local_addr()).expect("a free port").port()
}
