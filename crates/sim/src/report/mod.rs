//! A report is one HTML file, with its plots inside and no script.

pub(crate) mod plots;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) fn write(path: &Path, title: &str, body: &Markup) -> Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { main { h1 { (title) } (body) } }
        }
    };
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, page.into_string()))
        .with_context(|| format!("cannot write the report to {}", path.display()))
}

/// `12,345`
pub(crate) fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}
