//! Builds the client into a [`Site`]: one flat folder that any static file server can serve.
//!
//! | Source, under `crates` | Output |
//! |---|---|
//! | `client-<game>/src/bin/<bin>.rs` | `<bin>_bg.wasm` and `<bin>_glue.js` |
//! | `client/web/<name>.ts` | `<name>.js`, with its imports bundled |
//! | `client/web/<name>.css` | the same name, with its imports bundled |
//! | `client/web/<name>.html`, `.svg`, `.webmanifest` | the same name, unchanged |
//!
//! [`Profile::Small`] also writes each file as Brotli, with `.br` after its name.

mod brotli;
mod esbuild;
pub mod reddit;
mod site;
pub mod tool;
mod wasm;

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::esbuild::Esbuild;
pub use crate::site::{Asset, Site};
pub use crate::wasm::{TARGET, require_target};

/// The games' clients. Each is a crate, so that an edit to one rebuilds no other's wasm.
const CLIENTS: [&str; 2] = ["client-grudgeball", "client-crawler"];

/// What a build of the client spends its time on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// The smallest download.
    Small,
    /// The shortest wait after an edit. Keeps function names for stack traces.
    Quick,
}

/// The root of the workspace that this crate was compiled in.
pub fn workspace_dir() -> &'static Path {
    let manifest_dir = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest_dir.ancestors().nth(2).expect("this crate is at crates/bundle")
}

/// Names a built client, which the binary and the checks then use instead of building one.
pub const SITE_VARIABLE: &str = "GRUDGEBALL_SITE";

/// The folder in [`SITE_VARIABLE`]. A relative path starts at the workspace.
pub fn given_site_dir() -> Option<PathBuf> {
    env::var_os(SITE_VARIABLE).filter(|dir| !dir.is_empty()).map(|dir| workspace_dir().join(dir))
}

/// The files and folders whose change calls for a new build.
pub fn sources() -> impl Iterator<Item = PathBuf> {
    let crates = ["client", "core"].into_iter().chain(CLIENTS).map(|name| format!("crates/{name}"));
    crates
        .chain(["Cargo.toml", "Cargo.lock", "fixtures"].map(String::from))
        .map(|source| workspace_dir().join(source))
        .filter(|path| path.exists())
}

/// Builds the client, writing only under `target_dir`.
///
/// The work is done in a subfolder, because a build script runs while cargo holds the lock of
/// `target_dir` itself. Callers that name the same folder compile the client only once.
pub fn build(target_dir: &Path, profile: Profile) -> Result<Site> {
    let crates_dir = workspace_dir().join("crates");
    let web_dir = crates_dir.join("client/web");
    let WorkDir { work_dir, esbuild, _lock } = WorkDir::lock(target_dir)?;
    let out_dir = empty_dir(work_dir.join("out"))?;
    let glue_dir = empty_dir(work_dir.join("glue"))?;

    let packages = CLIENTS.map(|name| format!("--package=grudgeball-{name}"));
    let selection: Vec<_> = packages.iter().map(String::as_str).chain(["--bins"]).collect();
    let wasm_dir = wasm::compile(&selection, &work_dir, profile)?;
    let mut bins = Vec::new();
    for name in CLIENTS {
        bins.extend(files_ending(&crates_dir.join(name).join("src/bin"), ".rs")?);
    }
    for source in bins {
        let bin = source.file_stem().unwrap_or_default().to_string_lossy();
        wasm::bind(&wasm_dir.join(format!("{bin}.wasm")), &glue_dir, profile)?;
        let module = format!("{bin}_bg.wasm");
        fs::rename(glue_dir.join(&module), out_dir.join(&module))?;
        let glue = glue_dir.join(format!("{bin}_glue.js"));
        fs::rename(glue_dir.join(format!("{bin}.js")), &glue)?;
        esbuild.scripts(&[glue], &out_dir)?;
    }

    let mut entries = files_ending(&web_dir, ".ts")?;
    entries.retain(|path| !path.to_string_lossy().ends_with(".d.ts"));
    esbuild.scripts(&entries, &out_dir)?;
    esbuild.styles(&files_ending(&web_dir, ".css")?, &out_dir)?;
    for suffix in [".html", ".svg", ".webmanifest"] {
        for file in files_ending(&web_dir, suffix)? {
            fs::copy(&file, out_dir.join(file.strip_prefix(&web_dir)?))?;
        }
    }
    if profile == Profile::Small {
        brotli::compress_all(&out_dir, &esbuild, &work_dir)?;
    }
    Site::read(&out_dir)
}

/// The folder in which wasm is built, held against other builds.
struct WorkDir {
    work_dir: PathBuf,
    esbuild: Esbuild,
    _lock: File,
}

impl WorkDir {
    fn lock(target_dir: &Path) -> Result<Self> {
        let work_dir = target_dir.join("web");
        fs::create_dir_all(&work_dir)
            .with_context(|| format!("cannot create {}", work_dir.display()))?;
        let lock = File::create(work_dir.join("lock"))?;
        lock.lock().context("cannot wait for another build of the client")?;

        require_target()?;
        let web_dir = workspace_dir().join("crates/client/web");
        let esbuild = Esbuild::install(&web_dir, &work_dir.join("npm"))?;
        Ok(Self { work_dir, esbuild, _lock: lock })
    }
}

/// The files directly in `dir` whose names end in `suffix`, sorted.
fn files_ending(dir: &Path, suffix: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).with_context(|| format!("cannot list {}", dir.display()))? {
        let path = entry?.path();
        if path.is_file() && path.to_string_lossy().ends_with(suffix) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Makes `dir`, or deletes what is in it.
pub fn empty_dir(dir: PathBuf) -> Result<PathBuf> {
    if dir.exists() {
        fs::remove_dir_all(&dir).with_context(|| format!("cannot empty {}", dir.display()))?;
    }
    fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
    Ok(dir)
}
