//! Java ties file names to class names, which contest files ignore. This finds the right ones.

pub struct Names {
    /// What the file must be called, less `.java`.
    pub file: String,
    /// The class with `main`, as `java` wants it spelled.
    pub class: String,
}

pub fn names(source: &str) -> Names {
    let tokens = tokens(source);
    // For each open brace, the type that it opened, if any.
    let (mut scopes, mut declared) = (Vec::<Option<&str>>::new(), None);
    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    let mut is_public = false;
    for (index, &token) in tokens.iter().enumerate() {
        let (before, after) = (tokens[..index].last().copied(), &tokens[index + 1..]);
        match (token, after) {
            ("package", _) if scopes.is_empty() => {
                package =
                    after.iter().copied().take_while(|&part| part != ";").chain(["."]).collect()
            }
            ("public", _) => is_public = scopes.is_empty(),
            ("class" | "interface" | "enum", [name, ..]) | ("record", [name, "(" | "<", ..])
                if before != Some(".") =>
            {
                declared = Some(*name);
                public = public.or(declared.filter(|_| is_public));
            }
            ("{", _) => {
                scopes.push(declared.take());
                is_public = false;
            }
            ("}", _) => drop(scopes.pop()),
            ("main", ["(", ..]) if before == Some("void") => {
                mains.extend(scopes.iter().copied().collect::<Option<Vec<_>>>())
            }
            _ => {}
        }
    }
    let main = mains
        .iter()
        .min_by_key(|path| (path.first().copied() != public, path.len()))
        .filter(|path| !path.is_empty());
    let file = public.or(main.map(|path| path[0])).unwrap_or("Main");
    Names { file: file.into(), class: package + &main.map_or(file.into(), |path| path.join("$")) }
}

/// Words and single marks, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().starts_with(close)
                && let Some(letter) = inside.next()
            {
                if letter == '\\' && open == close {
                    inside.next();
                }
            }
            rest = inside.as_str().strip_prefix(close).unwrap_or_default();
            continue;
        }
        let length = if is_word(first) {
            rest.find(|letter| !is_word(letter)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        tokens.extend((!first.is_whitespace()).then_some(&rest[..length]));
        rest = &rest[length..];
    }
    tokens
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_file_and_the_main_class() {
        let main = "public static void main(String[] a) {}";
        for (source, file, class) in [
            (format!("class Reader {{}} class Game {{ {main} }}"), "Game", "Game"),
            (format!("package a.b; public final class Sol {{ {main} }}"), "Sol", "a.b.Sol"),
            (format!("public class A {{ static class B {{ {main} }} }}"), "A", "A$B"),
            (format!("class Old {{ {main} }} public class New {{ {main} }}"), "New", "New"),
            (
                format!("public class Util {{ public class In {{}} }} class Run {{ {main} }}"),
                "Util",
                "Run",
            ),
            (
                format!(
                    "// public class No {{\nclass Yes {{ char c = '}}'; String s = \"\\\" }} class X\"; Object o = Yes.class; {main} }}"
                ),
                "Yes",
                "Yes",
            ),
        ] {
            let names = super::names(&source);
            assert_eq!((names.file.as_str(), names.class.as_str()), (file, class), "{source}");
        }
    }
}
