//! Brotli, through the encoder that Node.js has.
//!
//! A Rust encoder would run unoptimised inside a build script, and its best level is slow as it is.

use std::path::Path;

use anyhow::Result;

use crate::esbuild::Esbuild;
use crate::{files_ending, tool, workspace_dir};

/// What a file's name gains when it is compressed. Static file servers look for this too.
pub(crate) const SUFFIX: &str = ".br";

/// Writes a compressed copy beside each file of `dir`.
pub(crate) fn compress_all(dir: &Path, esbuild: &Esbuild, work_dir: &Path) -> Result<()> {
    let source = workspace_dir().join("crates/bundle/src/brotli.ts");
    let flags = ["--platform=node", "--format=esm", "--out-extension:.js=.mjs"];
    esbuild.bundle(&[source], work_dir, &flags)?;
    tool::run(tool::node()?.arg(work_dir.join("brotli.mjs")).args(files_ending(dir, "")?))
}
