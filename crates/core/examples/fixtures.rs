//! Writes `fixtures/` again. Run it as `cargo xtask fixtures`.

#[path = "../tests/support/fixtures.rs"]
mod fixtures;

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
    fs::create_dir_all(&folder)?;
    let files = [
        ("demo-board.json", fixtures::demo_board()),
        ("golden-drops.txt", fixtures::golden_drops()),
        ("golden-crawl.txt", fixtures::golden_crawl()),
    ];
    for (name, text) in files {
        fs::write(folder.join(name), text)?;
        println!("Wrote fixtures/{name}");
    }
    Ok(())
}
