//! TypeScript and CSS, through esbuild.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::tool;

/// The oldest browsers that can play, which are the first with container queries. esbuild adds the
/// vendor prefixes that they need, and rewrites syntax that they lack.
const BROWSERS: &str = "--target=es2022,chrome105,firefox110,safari16,ios16";

pub(crate) struct Esbuild {
    /// Holds esbuild itself, and the packages that pages import.
    modules_dir: PathBuf,
}

impl Esbuild {
    /// Installs the packages that `web_dir` locks into `npm_dir`, unless they are there already.
    pub(crate) fn install(web_dir: &Path, npm_dir: &Path) -> Result<Self> {
        fs::create_dir_all(npm_dir)?;
        for manifest in ["package.json", "package-lock.json"] {
            fs::copy(web_dir.join(manifest), npm_dir.join(manifest))
                .with_context(|| format!("cannot copy the client's {manifest}"))?;
        }
        tool::npm_ci(npm_dir)?;
        Ok(Self { modules_dir: npm_dir.join("node_modules") })
    }

    /// Bundles each entry into a module of its own name. Glue stays a file apart, beside its wasm.
    pub(crate) fn scripts(&self, entries: &[PathBuf], out_dir: &Path) -> Result<()> {
        let flags = [BROWSERS, "--format=esm", "--loader:.svg=text", "--external:*_glue.js"];
        self.bundle(entries, out_dir, &flags)
    }

    /// Bundles each style sheet with those that it imports. Pictures stay files, because a strict
    /// content security policy refuses `data:` addresses.
    pub(crate) fn styles(&self, entries: &[PathBuf], out_dir: &Path) -> Result<()> {
        self.bundle(entries, out_dir, &[BROWSERS, "--external:*.svg"])
    }

    pub(crate) fn bundle(&self, entries: &[PathBuf], out_dir: &Path, flags: &[&str]) -> Result<()> {
        // With no entry, esbuild would wait for standard input.
        if entries.is_empty() {
            return Ok(());
        }
        tool::run(
            tool::node()?
                .env("NODE_PATH", &self.modules_dir)
                .arg(self.modules_dir.join("esbuild/bin/esbuild"))
                .args(entries)
                .args(["--bundle", "--minify", "--log-level=warning"])
                .args(flags)
                .arg(format!("--outdir={}", out_dir.display())),
        )
    }
}
