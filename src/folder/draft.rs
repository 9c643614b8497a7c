//! A new problem folder from what is known of a problem: its samples, and perhaps its limits.

use serde_json::json;

use crate::manifest::guess;
use crate::run::NamedFiles;

/// Its title, its address and the names of its files are each one line of visible text.
#[derive(Default)]
pub struct Draft {
    pub title: String,
    pub site: Option<&'static str>,
    pub url: String,
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
    pub files: NamedFiles,
    pub is_interactive: bool,
    /// Each input, with its output or an empty text.
    pub samples: Vec<(String, String)>,
}

const GUESS_WARNING: &str = "\
# The layout and the bounds are guesses from the samples. Hold them against the statement, add any
# promise that it makes, and then delete the next line.
guessed = true
";
const NO_GUESS: &str = r#"# The layout could not be guessed. To go beyond the samples, describe one case, as in:
# cases = "t"
# input = ["n", "a[n]"]
# bounds = { t = [1, 100], n = [1, 2e5], a = [1, 1e9] }
"#;

/// A JSON string is also one in TOML, as long as it has no control character.
fn quoted(text: &str) -> String {
    json!(text).to_string()
}

impl Draft {
    /// Each file's path and text, and the layout that was guessed, in one line.
    pub fn files(&self) -> (Vec<(String, String)>, Option<String>) {
        let guess = guess::from_samples(&self.samples).filter(|_| !self.is_interactive);
        let layout =
            guess.as_ref().map_or(NO_GUESS.into(), |it| format!("{GUESS_WARNING}{}", it.keys));
        let manifest = format!("{}\n{layout}", self.known_keys()).trim_start().to_owned();
        let mut files = vec![(super::MANIFEST.into(), manifest)];
        let answered = self.samples.iter().filter(|(_, output)| !output.is_empty());
        for ((input, output), number) in answered.zip(1..) {
            files.push((format!("samples/{number}.in"), input.clone()));
            files.push((format!("samples/{number}.out"), output.clone()));
        }
        (files, guess.map(|guess| guess.outline))
    }

    fn known_keys(&self) -> String {
        let text = |text: &str| (!text.is_empty()).then(|| quoted(text));
        let keys = [
            ("title", text(&self.title)),
            ("site", self.site.map(quoted)),
            ("source", text(&self.url)),
            ("time_limit", self.seconds.map(|seconds| seconds.to_string())),
            ("memory_limit", self.megabytes.map(|megabytes| megabytes.to_string())),
            ("input_file", self.files.inputs.first().map(|name| quoted(name))),
            ("output_file", self.files.outputs.first().map(|name| quoted(name))),
            ("interactive", self.is_interactive.then(|| "true".into())),
        ];
        keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
    }
}
