//! An `nginx` of one test's own.

use std::env;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::certificate::make_certificate;
use crate::eventually;
use crate::redis::free_port;

const INSTALL: &str = "install it with `apt-get install nginx` or `brew install nginx`";
const START_ATTEMPTS: usize = 10;

/// An nginx with one worker on a free loopback port. It reads and writes only its own folder.
pub struct Nginx {
    /// Such as `127.0.0.1:40123`.
    pub address: String,
    master: Child,
    dir: TempDir,
}

impl Nginx {
    /// Serves plain HTTP by the directives of `server`, under the top-level ones of `main`.
    ///
    /// A request for the host `tls.test` reaches `server` over TLS. nginx itself makes that
    /// connection, so a test needs no TLS client.
    pub fn start(main: &str, server: &str) -> Self {
        // Another process can take a port before nginx binds it.
        for _ in 0..START_ATTEMPTS {
            let mut nginx = Self::spawn(main, server);
            if nginx.comes_up() {
                return nginx;
            }
            assert!(nginx.log().contains("Address already in use"), "nginx did not start");
        }
        panic!("nginx found no free port");
    }

    fn spawn(main: &str, server: &str) -> Self {
        let dir = TempDir::new().expect("a temporary folder");
        // The worker of an nginx that root starts is another user.
        fs::set_permissions(&dir, Permissions::from_mode(0o755)).expect("the folder is ours");
        make_certificate(dir.path());
        let address = format!("127.0.0.1:{}", free_port());
        let file = dir.path().join("nginx.conf");
        fs::write(&file, configuration(main, server, &address, dir.path())).expect("a new file");

        // Debian puts it in /usr/sbin, which only root has on PATH.
        let path = format!("{}:/usr/sbin", env::var("PATH").unwrap_or_default());
        let master = Command::new("nginx")
            .env("PATH", path)
            .args(["-e", "stderr", "-p"])
            .arg(dir.path())
            .arg("-c")
            .arg(file)
            .stderr(File::create(dir.path().join("log")).expect("a log file"))
            .spawn()
            .unwrap_or_else(|error| panic!("no nginx ({error}): {INSTALL}"));
        Self { address, master, dir }
    }

    /// Goes by the pid file, which nginx writes once it listens.
    fn comes_up(&mut self) -> bool {
        eventually("nginx to start", || match self.master.try_wait().expect("nginx is a child") {
            Some(_) => Some(false),
            None => self.dir.path().join("pid").exists().then_some(true),
        })
    }

    fn log(&self) -> String {
        fs::read_to_string(self.dir.path().join("log")).unwrap_or_default()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        // SIGKILL would leave the worker running.
        if let Ok(None) = self.master.try_wait()
            && kill_process(Pid::from_child(&self.master), Signal::TERM).is_ok()
        {
            let _ = self.master.wait();
        }
        if std::thread::panicking() {
            eprintln!("nginx said:\n{}", self.log());
        }
    }
}

fn configuration(main: &str, server: &str, address: &str, dir: &Path) -> String {
    let tls_socket = format!("unix:{}", dir.join("tls").display());
    format!(
        "daemon off;
        pid pid;
        error_log stderr;
        {main}
        http {{
            access_log off;
            client_body_temp_path body;
            fastcgi_temp_path fastcgi;
            proxy_temp_path proxy;
            scgi_temp_path scgi;
            uwsgi_temp_path uwsgi;
            server {{
                listen {address} default_server;
                listen {tls_socket} ssl;
                ssl_certificate certificate.pem;
                ssl_certificate_key key.pem;
                {server}
            }}
            server {{
                listen {address};
                server_name tls.test;
                location / {{
                    proxy_pass https://{tls_socket}:;
                    proxy_set_header Host $host;
                }}
            }}
        }}"
    )
}
