//! The table of languages, and the config file that extends it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use serde::Deserialize;

use crate::text::{join, read_file};

const BUILT_IN: &str = include_str!("languages.toml");

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Languages {
    #[serde(default)]
    languages: BTreeMap<String, Language>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Language {
    extensions: Option<Vec<String>>,
    pub probe: Option<Words>,
    build: Option<Builds>,
    pub run: Option<Words>,
    pub sanitize: Option<Words>,
    pub time_factor: Option<f64>,
    pub extra_memory: Option<u32>,
    pub install: Option<String>,
}

/// A command, split as a shell would split it. Paths go in afterwards, so they stay whole words.
#[derive(Clone, Hash, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Words(pub Vec<String>);

#[derive(Clone, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a command with its quotes closed, or a list of commands to try in turn"
)]
enum Builds {
    One(Words),
    Several(Vec<Words>),
}

impl TryFrom<String> for Words {
    type Error = anyhow::Error;

    fn try_from(command: String) -> Result<Self> {
        let words = shell_words::split(&command)?;
        ensure!(!words.is_empty(), "the command is empty");
        Ok(Self(words))
    }
}

impl Language {
    pub fn builds(&self) -> &[Words] {
        match &self.build {
            Some(Builds::One(build)) => std::slice::from_ref(build),
            Some(Builds::Several(builds)) => builds,
            None => &[],
        }
    }

    fn or(self, base: Self) -> Self {
        Self {
            extensions: self.extensions.or(base.extensions),
            probe: self.probe.or(base.probe),
            build: self.build.or(base.build),
            run: self.run.or(base.run),
            sanitize: self.sanitize.or(base.sanitize),
            time_factor: self.time_factor.or(base.time_factor),
            extra_memory: self.extra_memory.or(base.extra_memory),
            install: self.install.or(base.install),
        }
    }
}

impl Languages {
    /// The built-in table, under the given config file or else the first of the usual ones.
    pub fn load(config: Option<&Path>) -> Result<Self> {
        let mut table: Self = toml::from_str(BUILT_IN)?;
        let home = etcetera::choose_base_strategy()
            .ok()
            .map(|home| home.config_dir().join("grundy-judge/judge.toml"));
        let usual = || {
            [Some(PathBuf::from("judge.toml")), home]
                .into_iter()
                .flatten()
                .find(|path| path.is_file())
        };
        if let Some(path) = config.map(Path::to_owned).or_else(usual) {
            table.merge(&read_file(&path)?).with_context(|| format!("in {}", path.display()))?;
        }
        Ok(table)
    }

    fn merge(&mut self, config: &str) -> Result<()> {
        for (name, mut language) in toml::from_str::<Self>(config)?.languages {
            let base = self.languages.remove(&name).unwrap_or_default();
            for extension in language.extensions.iter_mut().flatten() {
                *extension = extension.trim_start_matches('.').into();
                self.languages
                    .values_mut()
                    .flat_map(|other| &mut other.extensions)
                    .for_each(|taken| taken.retain(|taken| taken != extension));
            }
            let language = language.or(base);
            ensure!(
                language.run.is_some(),
                "[languages.{name}] is a new language, so it needs a `run` command"
            );
            ensure!(
                (0.01..=100.0).contains(&language.time_factor.unwrap_or(1.0)),
                "the time_factor of [languages.{name}] must be from 0.01 to 100"
            );
            self.languages.insert(name, language);
        }
        Ok(())
    }

    pub(super) fn named(&self, name: &str) -> Result<&Language> {
        self.languages.get(name).with_context(|| {
            format!(
                "there is no language \"{name}\"; there are {}",
                join(self.languages.keys(), ", ")
            )
        })
    }

    pub fn knows(&self, path: &Path) -> bool {
        self.of(path).is_some()
    }

    pub(super) fn of(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?.to_str()?;
        let claiming = |wanted: &str| {
            self.languages
                .values()
                .find(|language| language.extensions.iter().flatten().any(|known| known == wanted))
        };
        claiming(extension).or_else(|| claiming(&extension.to_lowercase()))
    }

    pub(super) fn extensions(&self) -> String {
        join(
            self.languages.values().filter_map(|language| {
                Some(format!(".{}", language.extensions.as_ref()?.first()?))
            }),
            ", ",
        )
    }
}
