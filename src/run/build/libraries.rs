//! The libraries that AtCoder offers: its own in C++, and crates in Rust.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::cache::Held;
use super::recipe::Recipe;
use crate::text::read_file;

/// Each as code names it, and as a manifest does.
pub const CRATES: [(&str, &str); 9] = [
    ("proconio", r#"proconio = { version = "0.5", features = ["derive"] }"#),
    ("ac_library", r#"ac-library-rs = "0.2""#),
    ("itertools", r#"itertools = "0.14""#),
    ("num", r#"num = "0.4""#),
    ("num_bigint", r#"num-bigint = "0.4""#),
    ("num_complex", r#"num-complex = "0.4""#),
    ("num_integer", r#"num-integer = "0.1""#),
    ("num_rational", r#"num-rational = "0.4""#),
    ("num_traits", r#"num-traits = "0.2""#),
];

/// The folder that holds an AtCoder Library, beside a source that names it or above that.
pub fn atcoder_library(source: &Path) -> Option<PathBuf> {
    let is_wanted = read_file(source).is_ok_and(|text| text.contains("atcoder/"));
    let mut near = (source.ancestors().skip(1).filter(|_| is_wanted))
        .flat_map(|folder| [folder.to_owned(), folder.join("ac-library")]);
    near.find(|folder| folder.join("atcoder/all").is_file() || folder.join("atcoder/dsu").is_file())
}

/// Whether rustc failed for want of the crate with this name.
pub fn lacks_crate(message: &str, name: &str) -> bool {
    let is_unresolved = ["E0432", "E0433", "E0463"].iter().any(|code| message.contains(code));
    let signs = ["crate `{}`", "module `{}`", "import `{}`", "crate for `{}`"];
    is_unresolved && signs.iter().any(|sign| message.contains(&sign.replace("{}", name)))
}

pub fn wants_crates(message: &str) -> bool {
    CRATES.iter().any(|(name, _)| lacks_crate(message, name))
}

/// Has cargo build the crates, once for each `version` of rustc, and adds the flags that find them.
pub fn crates(version: &[u8], flags: &mut Vec<OsString>) -> Result<Held> {
    let cargo = which::which("cargo")
        .ok()
        .context("AtCoder's crates need cargo; install Rust (rustup.rs)")?;
    let manifest = format!(
        "# For {}\n[package]\nname = \"crates\"\nedition = \"2021\"\nresolver = \"3\"\n\n[workspace]\n\n[dependencies]\n{}\n",
        String::from_utf8_lossy(version).trim(),
        CRATES.map(|(_, dependency)| dependency).join("\n")
    );
    let build = ["build", "--release", "--quiet", "--target-dir", "target"].map(OsString::from);
    let recipe = Recipe {
        files: vec![("Cargo.toml".into(), manifest), ("src/lib.rs".into(), String::new())],
        commands: vec![[&[cargo.into()], &build[..]].concat()],
        access: None,
    };
    let held = recipe
        .find_or_make()
        .context("cargo could not build AtCoder's crates, for which it needs the network once")?;
    flags.extend(["-L".into(), held.path.join("target/release/deps").into()]);
    flags.extend(CRATES.iter().flat_map(|(name, _)| ["--extern".into(), name.into()]));
    Ok(held)
}
