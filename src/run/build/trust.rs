//! The config files that the user has agreed to. One that is merely found may have come with a
//! download, and its commands decide what runs and what the sandbox opens.

use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

use crate::text::{escape, join};

/// A file that sets nothing else can run nothing and open nothing.
const HARMLESS_KEYS: [&str; 4] = ["extensions", "time_factor", "extra_memory", "install"];

/// The judge's folder among the user's settings.
pub fn settings_folder() -> Result<PathBuf> {
    Ok(etcetera::choose_base_strategy()?.config_dir().join("grundy-judge"))
}

/// The file that records trust in this text at this place. The place counts too, since a command
/// may name a program beside the config file.
fn record(path: &Path, text: &str) -> Result<PathBuf> {
    let place = std::path::absolute(path)?.with_file_name("").canonicalize()?;
    let hash = Sha256::new()
        .chain_update(place.as_os_str().as_encoded_bytes())
        .chain_update([0])
        .chain_update(text)
        .finalize();
    let name = join(hash.iter().map(|byte| format!("{byte:02x}")), "");
    Ok(settings_folder()?.join("trusted").join(name))
}

pub fn grant(path: &Path, text: &str) -> Result<()> {
    let record = record(path, text)?;
    let folder = record.with_file_name("");
    let place = format!("{}\n", std::path::absolute(path)?.display());
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(&record, place))
        .with_context(|| format!("cannot write to {}", folder.display()))
}

/// Asks on a terminal, and otherwise fails with the command that gives trust.
pub fn ensure_granted(path: &Path, text: &str) -> Result<()> {
    if is_harmless(text) || record(path, text)?.exists() {
        return Ok(());
    }
    let name = path.display();
    if std::io::stdin().is_terminal() && std::io::stderr().is_terminal() {
        eprint!(
            "The {name} in this folder is new or has changed. It can run any command:\n\n{}\n\nTrust it? [y/N] ",
            escape(text.trim_end())
        );
        let answer = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
        if ["y", "yes"].contains(&&*answer.trim().to_lowercase()) {
            return grant(path, text);
        }
    }
    bail!(
        "the {name} in this folder is not trusted, so nothing was run. It can run any command. \
         Read it, and if you agree to it, run:\n  judge trust"
    )
}

fn is_harmless(text: &str) -> bool {
    let Ok(file) = text.parse::<toml::Table>() else { return false };
    let languages = file.get("languages").and_then(toml::Value::as_table).into_iter().flatten();
    let mut keys = languages.flat_map(|(_, keys)| keys.as_table()).flat_map(toml::Table::keys);
    file.keys().all(|key| key == "languages") && keys.all(|key| HARMLESS_KEYS.contains(&&**key))
}
