//! `cargo xtask reddit`

use std::fs;

use anyhow::Result;
use grudgeball_bundle::{Profile, Site, workspace_dir};

use crate::{client, setup, target_dir};

pub(crate) fn build(profile: Profile) -> Result<()> {
    setup::wasm_target()?;
    let site = match (profile, grudgeball_bundle::given_site_dir()) {
        (Profile::Quick, None) => grudgeball_bundle::build(&target_dir()?, profile)?,
        _ => Site::read(&client::site_dir()?)?,
    };
    let out_dir = workspace_dir().join("dist");
    grudgeball_bundle::reddit::build(&target_dir()?, profile, &site, &out_dir)?;
    let server_mb = fs::metadata(out_dir.join("server/index.cjs"))?.len() as f64 / 1e6;
    println!("Wrote {}, with a server of {server_mb:.1} MB", out_dir.display());
    Ok(())
}
