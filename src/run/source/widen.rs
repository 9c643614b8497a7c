//! A source with wider types and higher infinities. A right program gives the same answers with them.
//!
//! This goes by words, and so may break a program. What comes of it is on trial before it is believed.

use super::constants::{constant_at, is_prime};
use super::tokens::{Syntax, Token, tokens};

/// Two of these still add up within 64 bits, and it is what `memset(d, 0x3f, …)` gives.
const INFINITY: i128 = 0x3f3f_3f3f_3f3f_3f3f;
/// The least constant that may be meant as larger than all else.
const LARGE: i128 = 999_999;
/// The end of a search moves only this far, as its middle is multiplied by other numbers.
const FURTHER: i128 = 4;
/// What the best value so far is called, and the ends of a binary search.
const BESTS: [&str; 11] =
    ["ans", "answer", "best", "res", "result", "ret", "mn", "mi", "mini", "mx", "oo"];
const ENDS: [&str; 16] = [
    "hi", "high", "r", "right", "ub", "upper", "ok", "ng", "bad", "good", "lo", "low", "l", "left",
    "ac", "wa",
];
/// These take a `double` unless they are told otherwise.
const MATHS: [&str; 9] = ["sqrt", "cbrt", "pow", "log", "log2", "log10", "floor", "ceil", "round"];

/// The ways to widen it, the boldest first.
pub fn widened(source: &str, syntax: Syntax) -> Vec<String> {
    let mut ways: Vec<String> = [true, false].map(|raises| rewrite(source, syntax, raises)).into();
    ways.dedup();
    // Python's floats are made exact as it runs.
    let has_floats = |token: &Token| {
        ["/", "sqrt", "pow", "0.5", "float"].contains(&token.text)
            || (token.is_number() && token.text.contains('e'))
    };
    let is_changed_later = syntax == Syntax::Python
        && tokens(&source.replace("//", ""), syntax).iter().any(has_floats);
    ways.retain(|way| way != source || is_changed_later);
    ways
}

fn rewrite(source: &str, syntax: Syntax, raises: bool) -> String {
    let tokens = tokens(source, syntax);
    let mut text = String::new();
    let mut is_verbatim = false;
    let mut place = 0;
    while let Some(token) = tokens.get(place) {
        let around = Around { tokens: &tokens, place };
        if token.starts_a_line() || place == 0 {
            is_verbatim = token.text == "#" && around.at(1) != "define";
        }
        let raised = (raises && !is_verbatim).then(|| around.raised(syntax)).flatten();
        let (word, length) = raised.unwrap_or_else(|| match syntax {
            Syntax::C if !is_verbatim => (around.in_c(), 1),
            Syntax::Rust => (around.in_rust(), 1),
            _ => (token.text.into(), 1),
        });
        text.extend([token.gap, &word]);
        place += length;
    }
    text
}

/// A token with its neighbours.
struct Around<'a> {
    tokens: &'a [Token<'a>],
    place: usize,
}

impl Around<'_> {
    fn at(&self, offset: isize) -> &str {
        let token = self.place.checked_add_signed(offset).and_then(|place| self.tokens.get(place));
        token.map_or("", |token| token.text)
    }

    fn in_c(&self) -> String {
        let (before, word, after) = (self.at(-1), self.at(0), self.at(1));
        let is_part = |it: &str| ["long", "short", "unsigned", "signed"].contains(&it);
        let is_fixed = ["main", "argc"].contains(&after)
            || before == "define"
            || ["++", "--"].contains(&self.at(-2)) && before == "(";
        let wider = match word {
            _ if is_fixed && self.tokens[self.place].is_word() => word,
            "int" if ["long", "short"].contains(&before) || is_part(after) => word,
            "int" | "short" | "int32_t" | "int16_t" => "long long",
            "uint32_t" => "unsigned long long",
            "unsigned"
                if !is_part(after)
                    && !["int", "char", "__int128"].contains(&after)
                    && !is_part(before) =>
            {
                "unsigned long long"
            }
            "float" | "double" if before != "long" => "long double",
            "std" if MATHS.contains(&self.at(2)) => "",
            _ if MATHS.contains(&word) && after == "(" && before != "." => {
                return format!("{word}l");
            }
            _ if word.starts_with('"') => return wider_format(word),
            _ if self.tokens[self.place].is_number() => return wider_literal(word),
            _ => word,
        };
        wider.into()
    }

    fn in_rust(&self) -> String {
        let word = self.at(0);
        let is_typed = word.len() == 3 || self.tokens[self.place].is_number();
        match [("i32", "i64"), ("i16", "i64"), ("f32", "f64")]
            .iter()
            .find(|it| is_typed && word.ends_with(it.0))
        {
            Some((narrow, wide)) => word.replace(narrow, wide),
            None => word.into(),
        }
    }

    /// A higher constant in place of one that stands for infinity or ends a search, and how many
    /// tokens it replaces.
    fn raised(&self, syntax: Syntax) -> Option<(String, usize)> {
        let (value, length) = constant_at(&self.tokens[self.place..]).filter(|it| it.0 >= LARGE)?;
        let name = self.name_given()?.to_lowercase();
        let is_infinity =
            name.contains("inf") || ["big", "huge"].contains(&&*name) || BESTS.contains(&&*name);
        let is_fill = name.is_empty() && value >= 1_000_000_000 && !is_prime(value);
        let raised = match syntax {
            _ if ENDS.contains(&&*name) => value * FURTHER,
            _ if !is_infinity && !is_fill => return None,
            Syntax::Python => value << 64,
            _ => INFINITY,
        };
        let suffix = if syntax == Syntax::C { "LL" } else { "" };
        let fits = raised > value && (syntax == Syntax::Python || raised <= INFINITY);
        fits.then(|| (format!("{raised}{suffix}"), length))
    }

    /// The variable or the macro whose value begins here; an empty name for what fills a list.
    fn name_given(&self) -> Option<&str> {
        let is_cast = |it: &str| ["(", ")", "-", "ll", "int", "long"].contains(&it);
        let back = (1..8).find(|&back| !is_cast(self.at(-back)))?;
        let (_, length) = constant_at(&self.tokens[self.place..])?;
        let after = self.at(length as isize);
        match (self.at(-back - 2), self.at(-back - 1), self.at(-back)) {
            (_, "define", name) => Some(name),
            (":", _, "=") => Some(self.at(-back - 3)),
            (_, name, "=") => Some(name),
            (.., "[") if ["]", ";", "for"].contains(&after) => Some(""),
            // As in `lo, hi = 0, 10**9`.
            ("=", _, ",") if after != ")" => Some(self.at(-back - 3)),
            (.., ",") if after == ")" && self.is_in_a_fill() => Some(""),
            _ => None,
        }
    }

    /// Whether the brackets around it are those of a vector or of a call that fills one.
    fn is_in_a_fill(&self) -> bool {
        let mut depth = 0;
        let opening = (1..=self.place as isize).find(|&back| {
            depth += i32::from(self.at(-back) == ")") - i32::from(self.at(-back) == "(");
            depth < 0
        });
        opening.is_some_and(|back| {
            let is_declared = self.place.checked_sub(back as usize + 2).is_some_and(|it| {
                let before = self.tokens[it];
                before.text == ">" || (before.is_word() && before.text != "return")
            });
            is_declared || [">", "fill", "assign", "resize"].contains(&self.at(-back - 1))
        })
    }
}

/// So that `max(x, 0)` and `accumulate(…, 0)` still mean what they should.
fn wider_literal(number: &str) -> String {
    let is_hex = number.starts_with("0x");
    match number.ends_with(|it: char| {
        it.is_ascii_digit() || it == '.' || (is_hex && it.is_ascii_hexdigit())
    }) {
        true if !is_hex && number.contains(['.', 'e', 'E']) => format!("{number}L"),
        true => format!("{number}LL"),
        false if !is_hex && number.ends_with(['f', 'F']) => number.replace(['f', 'F'], "L"),
        false => number.into(),
    }
}

/// For `scanf` and `printf`.
fn wider_format(string: &str) -> String {
    let mut pieces = string.split('%');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|it: char| it.is_ascii_digit() || ".*-+".contains(it));
        let conversions = [
            ("d", "lld"),
            ("i", "lli"),
            ("u", "llu"),
            ("hd", "lld"),
            ("f", "Lf"),
            ("lf", "Lf"),
            ("g", "Lg"),
            ("lg", "Lg"),
        ];
        let wider = conversions
            .iter()
            .find_map(|(narrow, wide)| Some(format!("{wide}{}", rest.strip_prefix(narrow)?)));
        text.extend(["%", &piece[..piece.len() - rest.len()], wider.as_deref().unwrap_or(rest)]);
    }
    text
}

#[test]
fn types_literals_and_formats_grow_together() {
    let source = "#include <int.h>\nint main() { unsigned int u; long long int s = 1e3; float x = std::sqrt(2);\n\
        scanf(\"%d %lld %.2f\", &u); } // int";
    let wide = "#include <int.h>\nint main() { unsigned long long u; long long int s = 1e3L; long double x = ::sqrtl(2LL);\n\
        scanf(\"%lld %lld %.2Lf\", &u); } // int";
    assert_eq!(widened(source, Syntax::C), [wide]);
    assert_eq!(widened("let x = n as i32 + 1_i32;", Syntax::Rust), ["let x = n as i64 + 1_i64;"]);
}

#[test]
fn infinities_and_the_ends_of_searches_rise_and_moduli_and_limits_stay() {
    let source =
        "ll INF = 1 << 30, MOD = 1e9 + 7, hi = 1e9; vector<ll> d(n, 1e9); x = min(x, 1e9);";
    let wide = format!(
        "ll INF = {INFINITY}LL, MOD = 1e9L + 7LL, hi = 4000000000LL; vector<ll> d(n, {INFINITY}LL); x = min(x, 1e9L);"
    );
    assert_eq!(widened(source, Syntax::C)[0], wide);
    let python = widened("lo, hi = 0, 10**9\nd = [2**30] * n\nM = 10**9\n", Syntax::Python);
    assert_eq!(
        python,
        [format!("lo, hi = 0, 4000000000\nd = [{}] * n\nM = 10**9\n", 1_i128 << 94)]
    );
    assert_eq!(widened("print(n // 2)", Syntax::Python), [""; 0]);
}
