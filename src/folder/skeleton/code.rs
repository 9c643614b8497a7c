//! A program's text, line by line.

#[derive(Default)]
pub struct Code {
    pub text: String,
    pub depth: usize,
}

impl Code {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref());
    }

    /// The lines after this one are indented, until [`Self::close`].
    pub fn open(&mut self, line: impl AsRef<str>) {
        self.line(line);
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth -= 1;
    }

    /// After an empty line, unless it opens the text.
    pub fn paragraph(&mut self, line: impl AsRef<str>) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.line(line);
    }
}
