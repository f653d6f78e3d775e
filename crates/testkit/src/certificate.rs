//! A certificate for a server on loopback.

use std::path::Path;
use std::process::Command;

/// Writes `key.pem`, and `certificate.pem`, which is its own authority.
pub(crate) fn make_certificate(dir: &Path) {
    let output = Command::new("openssl")
        .args(["req", "-x509", "-nodes", "-subj", "/CN=tls.test", "-newkey", "rsa:2048"])
        .args(["-addext", "subjectAltName=IP:127.0.0.1"])
        .args(["-addext", "basicConstraints=critical,CA:FALSE"])
        .args(["-keyout", "key.pem", "-out", "certificate.pem"])
        .current_dir(dir)
        .output()
        .unwrap_or_else(|error| panic!("no openssl ({error}): `apt-get install openssl`"));
    assert!(output.status.success(), "openssl made no certificate: {output:?}");
}
