//! Words and mathematics as one stream of tokens, as authors put the dollars in any place.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// In small letters. Each character of Japanese is one.
    Word,
    /// Letters within mathematics.
    Name,
    Number,
    Sign,
    /// Letters that stand for themselves.
    Code,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    /// Whether a gap before it shows that it is no factor of a product.
    pub is_apart: bool,
}

impl Token {
    pub fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), is_apart: false }
    }

    pub fn is_sign(&self, sign: &str) -> bool {
        self.kind == Kind::Sign && self.text == sign
    }
}
