//! Builds the Devvit app, in the folders that `devvit.json` names. They are staged with a README
//! and a config of their own, since Reddit shows an upload's README as the app's page.
//!
//! | Source, under `crates/devvit` | Output |
//! |---|---|
//! | `src` and `shim/index.ts` | `server/index.cjs`, with the wasm inside |
//! | `web/reddit.ts` | `client/reddit.js`, which each page loads first |
//! | `web/card.ts` | `client/card.js`, which makes the first screen a feed card |
//! | `web/dungeon.html`, `.ts` | `client/dungeon.html`, `.js`: the feed card of a dungeon post |
//! | `listing.md` | `README.md` |
//! | `assets/icon.png` | `icon.png` |

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::{Profile, Site, WorkDir, empty_dir, tool, wasm, workspace_dir};

/// The entrypoints of `devvit.json`. Only they and what they load go to Reddit.
const PAGES: &[&str] = &[CARD, "game.html", "mod.html", "crawler.html"];
const CARD: &str = "index.html";
const MODULE: &str = "grudgeball_devvit";

/// Writes the app into `out_dir`, around a client that is already built.
pub fn build(target_dir: &Path, profile: Profile, site: &Site, out_dir: &Path) -> Result<()> {
    tool::npm_ci(workspace_dir())?;
    let WorkDir { work_dir, esbuild, _lock } = WorkDir::lock(target_dir)?;
    let source_dir = workspace_dir().join("crates/devvit");

    let wasm_dir = wasm::compile(&["--package", "grudgeball-devvit"], &work_dir, profile)?;
    let glue_dir = empty_dir(work_dir.join("glue"))?;
    wasm::bind(&wasm_dir.join(format!("{MODULE}.wasm")), &glue_dir, profile)?;
    let alias = |name: &str, suffix: &str| {
        format!("--alias:{name}={}", glue_dir.join(format!("{MODULE}{suffix}")).display())
    };
    let flags = [
        "--platform=node",
        "--target=es2022",
        "--format=cjs",
        "--out-extension:.js=.cjs",
        "--loader:.wasm=base64",
        "--loader:.png=base64",
        // Only the glue's loader for browsers uses it.
        "--log-override:empty-import-meta=silent",
        &alias("grudgeball-glue", ".js"),
        &alias("grudgeball-wasm", "_bg.wasm"),
    ];
    esbuild.bundle(&[source_dir.join("shim/index.ts")], &out_dir.join("server"), &flags)?;

    let client_dir = empty_dir(out_dir.join("client"))?;
    let scripts =
        ["web/reddit.ts", "web/card.ts", "web/dungeon.ts"].map(|script| source_dir.join(script));
    esbuild.scripts(&scripts, &client_dir)?;
    // It loads only files that `crawler.html` brings.
    fs::copy(source_dir.join("web/dungeon.html"), client_dir.join("dungeon.html"))?;
    PAGES.iter().try_for_each(|page| write_page(site, page, &client_dir))?;
    stage(&source_dir, out_dir)
}

/// Makes `out_dir` a Devvit project that needs no build.
fn stage(source_dir: &Path, out_dir: &Path) -> Result<()> {
    fs::copy(source_dir.join("listing.md"), out_dir.join("README.md"))?;
    fs::copy(source_dir.join("assets/icon.png"), out_dir.join("icon.png"))?;

    let read = |name| -> Result<Value> {
        let text = fs::read_to_string(workspace_dir().join(name))?;
        serde_json::from_str(&text).with_context(|| format!("{name} is not JSON"))
    };
    let mut config = read("devvit.json")?;
    config["post"]["dir"] = json!("client");
    config["server"]["dir"] = json!("server");
    config["marketingAssets"]["icon"] = json!("icon.png");
    config["additionalSourceRoots"] = json!(["../crates"]);
    config.as_object_mut().and_then(|config| config.remove("scripts"));
    let dependencies = &read("package.json")?["dependencies"];
    let package = json!({ "name": config["name"], "private": true, "dependencies": dependencies });
    for (name, content) in [("devvit.json", config), ("package.json", package)] {
        fs::write(out_dir.join(name), format!("{content:#}\n"))?;
    }
    Ok(())
}

fn write_page(site: &Site, page: &str, client_dir: &Path) -> Result<()> {
    for asset in site.page(page)? {
        let path = client_dir.join(&asset.name);
        if asset.name != page {
            fs::write(path, &asset.bytes)?;
            continue;
        }
        let html = str::from_utf8(&asset.bytes)?;
        let (head, rest) = html.split_once("<script").context("a page has no script")?;
        let html = match page {
            CARD => html.replace("splash.js", "card.js"),
            _ => format!(r#"{head}<script type="module" src="reddit.js"></script><script{rest}"#),
        };
        fs::write(path, html)?;
    }
    Ok(())
}
