//! A built client.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

const ESSENTIAL: [&str; 4] = ["index.html", "game.html", "game_glue.js", "game_bg.wasm"];

/// One file of a [`Site`].
#[derive(Debug, PartialEq, Eq)]
pub struct Asset {
    /// The file's name, which is also its URL relative to any page.
    pub name: String,
    /// The file's content.
    pub bytes: Vec<u8>,
}

impl Asset {
    /// The content as a server sends it.
    pub fn gzipped(&self) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        let written = encoder.write_all(&self.bytes);
        written.and_then(|()| encoder.finish()).expect("writing to memory does not fail")
    }

    fn mentions(&self, other: &Asset) -> bool {
        str::from_utf8(&self.bytes).is_ok_and(|text| text.contains(&other.name))
    }
}

/// Every file of the client, sorted by name.
#[derive(Debug, PartialEq, Eq)]
pub struct Site {
    assets: Vec<Asset>,
}

impl Site {
    /// Reads a built client. Fails on a folder whose pages would be blank.
    pub fn read(dir: &Path) -> Result<Self> {
        let mut assets = Vec::new();
        for path in crate::files_ending(dir, "")? {
            let name = path.strip_prefix(dir)?.to_string_lossy().into_owned();
            assets.push(Asset { name, bytes: fs::read(&path)? });
        }
        for needed in ESSENTIAL {
            let found = assets.iter().any(|asset| asset.name == needed);
            ensure!(found, "{} is not a built client: it has no {needed}", dir.display());
        }
        Ok(Self { assets })
    }

    /// The files.
    pub fn assets(&self) -> &[Asset] {
        &self.assets
    }

    /// The page `name` and every file that it can load, short of following a link to another page.
    pub fn page(&self, name: &str) -> Result<Vec<&Asset>> {
        let (mut loaded, mut rest): (Vec<_>, Vec<_>) =
            self.assets.iter().partition(|asset| asset.name == name);
        ensure!(!loaded.is_empty(), "the client has no {name}");
        rest.retain(|asset| !asset.name.ends_with(".html"));
        let mut next = 0;
        while let Some(&loader) = loaded.get(next) {
            loaded.extend(rest.extract_if(.., |asset| loader.mentions(asset)));
            next += 1;
        }
        Ok(loaded)
    }

    /// Writes the files that differ into `dir`, leaving whatever else is there.
    pub fn write(&self, dir: &Path) -> Result<()> {
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
        for asset in &self.assets {
            let path = dir.join(&asset.name);
            if fs::read(&path).is_ok_and(|present| present == asset.bytes) {
                continue;
            }
            fs::write(&path, &asset.bytes)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_weighs_what_it_loads_and_not_what_it_links_to() {
        let files = [
            ("game.html", "<script src=game.js></script><a href=index.html>"),
            ("game.js", "import './game_glue.js'"),
            ("game_bg.wasm", ""),
            ("game_glue.js", "fetch('game_bg.wasm') // for game.js"),
            ("index.html", "<script src=splash.js></script>"),
            ("splash.js", ""),
        ];
        let assets = files.map(|(name, text)| Asset { name: name.into(), bytes: text.into() });
        let site = Site { assets: assets.into() };

        let names: Vec<_> = site.page("game.html").unwrap().iter().map(|a| &a.name).collect();
        assert_eq!(names, ["game.html", "game.js", "game_glue.js", "game_bg.wasm"]);
        assert!(site.page("absent.html").is_err());
    }
}
