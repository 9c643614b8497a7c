//! Text that was taken from a web page.

/// They take no room: the zero-width space, the word joiner, the byte-order mark, the Mongolian vowel
/// separator, the soft hyphen, and the two marks of direction.
const INVISIBLE: [char; 7] =
    ['\u{200b}', '\u{2060}', '\u{feff}', '\u{180e}', '\u{ad}', '\u{200e}', '\u{200f}'];

/// The text as its reader sees it. A page may hold spaces and line breaks that no program prints.
pub fn plain_spaces(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if letter.is_whitespace() && !letter.is_ascii() => ' ',
        _ => letter,
    };
    text.chars().filter(|letter| !INVISIBLE.contains(letter)).map(plain).collect()
}
