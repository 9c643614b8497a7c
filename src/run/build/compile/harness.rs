//! The judge's own code that a traced or a widened program runs with.

use std::path::PathBuf;

use anyhow::Result;

use super::{Compiler, Variant};
use crate::run::build::recipe::Recipe;
use crate::run::source::Syntax;

const TRACER_IN_C: &str = include_str!("../../trace/tracer.c");
const TRACER_IN_PYTHON: &str = include_str!("../../trace/tracer.py");
const EXACT_PYTHON: &str = include_str!("../../source/exact.py");

impl Compiler<'_> {
    /// Sets `{harness}`, and gives its path: an object to link, or a script that runs the source.
    pub(super) fn harness(&mut self) -> Result<Option<PathBuf>> {
        let is_python = self.language.syntax == Some(Syntax::Python);
        let (file, text) = match (self.options.variant, is_python) {
            (Variant::Traced, false) => ("tracer.c", TRACER_IN_C),
            (Variant::Traced, true) => ("tracer.py", TRACER_IN_PYTHON),
            (Variant::Wide, true) => ("exact.py", EXACT_PYTHON),
            _ => return Ok(None),
        };
        let mut recipe =
            Recipe { files: vec![(file.into(), text.into())], commands: Vec::new(), access: None };
        if !is_python {
            let flags = ["-O2", "-fPIE", "-c", file].map(Into::into);
            recipe.commands.push([which::which("cc")?.into()].into_iter().chain(flags).collect());
        }
        let held = recipe.find_or_make()?;
        let path = held.path.join(if is_python { file } else { "tracer.o" });
        self.placeholders.set("harness", &path);
        self.held.push(held);
        Ok(Some(path))
    }
}
