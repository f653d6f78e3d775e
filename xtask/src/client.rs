//! `cargo xtask client`

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use grudgeball_bundle::{Profile, Site};

use crate::{setup, target_dir};

/// The most that each game's page may download, gzipped.
const BUDGETS_BYTES: [(&str, usize); 2] = [("game.html", 300_000), ("crawler.html", 400_000)];

/// A built client for the checks to share: the one in `GRUDGEBALL_SITE`, or else a full build.
pub(crate) fn site_dir() -> Result<PathBuf> {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    if let Some(dir) = grudgeball_bundle::given_site_dir().or_else(|| BUILT.get().cloned()) {
        return Ok(dir);
    }
    let dir = build(Profile::Small, None)?;
    Ok(BUILT.get_or_init(|| dir).clone())
}

/// Builds the client into `out_dir`, or `target/site`, and returns it with that folder.
pub(crate) fn write(profile: Profile, out_dir: Option<&Path>) -> Result<(Site, PathBuf)> {
    setup::wasm_target()?;
    let site = grudgeball_bundle::build(&target_dir()?, profile)?;
    let out_dir = match out_dir {
        Some(dir) => dir.to_owned(),
        None => {
            let dir = target_dir()?.join("site");
            // Files that have not changed keep their times, so the binary is not built again.
            if dir.exists() && Site::read(&dir).ok().as_ref() != Some(&site) {
                fs::remove_dir_all(&dir)?;
            }
            dir
        }
    };
    site.write(&out_dir)?;
    Ok((site, out_dir))
}

/// The same, and weighs it.
pub(crate) fn build(profile: Profile, out_dir: Option<&Path>) -> Result<PathBuf> {
    let (site, out_dir) = write(profile, out_dir)?;
    println!("Wrote {}", out_dir.display());

    let sizes = site.assets().iter().map(|asset| (asset.name.as_str(), asset.gzipped().len()));
    let sizes_bytes = BTreeMap::from_iter(sizes);
    for (name, &size_bytes) in &sizes_bytes {
        println!("{:>8.1} KB  {name}", size_bytes as f64 / 1e3);
    }
    for (page, budget_bytes) in BUDGETS_BYTES {
        let assets = site.page(page)?;
        let page_bytes: usize = assets.iter().map(|it| sizes_bytes[&*it.name]).sum();
        println!("{:>8.1} KB  {page} with all that it loads, gzipped", page_bytes as f64 / 1e3);
        let brotli_bytes = assets.iter().map(|it| it.brotli.as_ref().map(Vec::len));
        if let Some(brotli_bytes) = brotli_bytes.sum::<Option<usize>>() {
            println!("{:>8.1} KB  the same as Brotli", brotli_bytes as f64 / 1e3);
        }
        ensure!(
            profile == Profile::Quick || page_bytes <= budget_bytes,
            "{page} is {page_bytes} bytes gzipped, over its budget of {budget_bytes}"
        );
    }
    Ok(out_dir)
}
