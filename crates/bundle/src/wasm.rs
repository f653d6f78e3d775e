//! Rust to wasm, and the JavaScript glue that loads it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{Profile, tool};

/// The target triple of everything that runs as wasm.
pub const TARGET: &str = "wasm32-unknown-unknown";

/// Leptos then compiles its machinery once for each tag, and not once for each shape of view.
const ERASE_VIEW_TYPES: &str = "--cfg=erase_components";

/// Fails, naming the command that mends it, unless the toolchain can build for [`TARGET`].
pub fn require_target() -> Result<()> {
    ensure!(
        sysroot()?.join("lib/rustlib").join(TARGET).is_dir(),
        "the client needs Rust's wasm target. Add it with `rustup target add {TARGET}`"
    );
    Ok(())
}

/// Compiles what cargo's flags select, and returns the folder that holds the modules.
pub(crate) fn compile(selection: &[&str], work_dir: &Path, profile: Profile) -> Result<PathBuf> {
    let profile = match profile {
        Profile::Small => "client",
        Profile::Quick => "client-quick",
    };
    let mut flags = path_remaps(work_dir)?;
    flags.push(ERASE_VIEW_TYPES.into());
    tool::run(
        tool::cargo()
            .arg("build")
            .args(selection)
            .args(["--target", TARGET, "--profile", profile])
            .env("CARGO_TARGET_DIR", work_dir)
            .env("CARGO_BUILD_BUILD_DIR", work_dir)
            // This one outranks every other source of flags, which were meant for the native build.
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .env_remove("RUSTC_WRAPPER"),
    )?;
    Ok(work_dir.join(TARGET).join(profile))
}

/// Writes `<bin>.js` and `<bin>_bg.wasm` for the module `<bin>.wasm`.
#[cfg(feature = "bindgen")]
pub(crate) fn bind(module: &Path, out_dir: &Path, profile: Profile) -> Result<()> {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(false)
        .omit_default_module_path(false)
        .remove_name_section(profile == Profile::Small)
        .remove_producers_section(true)
        .generate(out_dir)
        .with_context(|| format!("wasm-bindgen failed on {}", module.display()))
}

#[cfg(not(feature = "bindgen"))]
pub(crate) fn bind(_: &Path, _: &Path, _: Profile) -> Result<()> {
    anyhow::bail!("without the default features, {} must name a client", crate::SITE_VARIABLE)
}

/// Panic messages hold source paths, and a download should not tell of the machine that built it.
fn path_remaps(work_dir: &Path) -> Result<Vec<String>> {
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")))
        .context("cannot find cargo's home folder: set CARGO_HOME")?;
    // Where several match, the last wins.
    let remaps = [
        (cargo_home, "cargo"),
        (sysroot()?, "rust"),
        (crate::workspace_dir().to_owned(), "."),
        (work_dir.to_owned(), "target"),
    ];
    Ok(remaps.map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display())).into())
}

fn sysroot() -> Result<PathBuf> {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(rustc).args(["--print", "sysroot"]).output();
    let output = output.context("cannot start `rustc`")?;
    ensure!(output.status.success(), "`rustc --print sysroot` failed");
    Ok(String::from_utf8(output.stdout)?.trim().into())
}
