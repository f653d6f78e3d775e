//! Builds the client, or reads the one in `GRUDGEBALL_SITE`, and lists its files for embedding.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use grudgeball_bundle::{Profile, SITE_VARIABLE, Site};

fn main() {
    if let Err(error) = embed() {
        println!("cargo::error={error:#}");
    }
}

fn embed() -> Result<()> {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    let mut table = String::from("&[\n");
    for asset in site(&out_dir)?.assets() {
        let name = &asset.name;
        let include = |suffix: &str, bytes: &[u8]| {
            let path = out_dir.join(format!("{name}{suffix}"));
            fs::write(&path, bytes).map(|()| format!("include_bytes!({path:?})"))
        };
        let (plain, gzipped) = (include("", &asset.bytes)?, include(".gz", &asset.gzipped())?);
        let brotli = match &asset.brotli {
            Some(bytes) => format!("Some({})", include(".br", bytes)?),
            None => "None".into(),
        };
        let (content_type, etag) = (content_type(name)?, etag(&asset.bytes));
        writeln!(
            table,
            "Asset {{ name: {name:?}, content_type: {content_type:?}, etag: {etag:?}, \
             plain: {plain}, gzipped: {gzipped}, brotli: {brotli} }},"
        )?;
    }
    Ok(fs::write(out_dir.join("assets.rs"), table + "]")?)
}

fn site(out_dir: &Path) -> Result<Site> {
    println!("cargo::rerun-if-env-changed={SITE_VARIABLE}");
    if let Some(dir) = grudgeball_bundle::given_site_dir() {
        println!("cargo::rerun-if-changed={}", dir.display());
        return Site::read(&dir).with_context(|| {
            format!("{SITE_VARIABLE} must name a folder that `cargo xtask client` wrote")
        });
    }
    for source in grudgeball_bundle::sources() {
        println!("cargo::rerun-if-changed={}", source.display());
    }
    let profile = if env::var("PROFILE")? == "release" { Profile::Small } else { Profile::Quick };
    // OUT_DIR is <target>/<profile>/build/<package>/out.
    grudgeball_bundle::build(out_dir.ancestors().nth(4).unwrap_or(out_dir), profile)
}

fn content_type(name: &str) -> Result<&'static str> {
    Ok(match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => bail!("the client has a file of no known type: {name}"),
    })
}

/// Weak, because one tag stands for every encoding.
fn etag(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("W/\"{:016x}\"", hasher.finish())
}
