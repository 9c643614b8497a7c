//! What all the programs of a language can share: a precompiled header, or an archive of classes.

use std::ffi::OsString;

use super::placeholders::Placeholders;
use super::recipe::Recipe;

pub const ARCHIVE: &str = "classes.jsa";

/// The folder goes on the path of includes. GCC takes `HEADER.gch` from it only where that means
/// the same as the header, and otherwise reads `HEADER`, which leads on to the real one.
pub fn precompiled(header: &str, build: &[String], placeholders: &Placeholders) -> Recipe {
    let product = OsString::from(format!("{header}.gch"));
    let mut placeholders = placeholders.clone();
    placeholders.set("source", "all.h");
    // The header names no site's symbol, so one build of it serves them all.
    placeholders.set("site", "ONLINE_JUDGE");
    placeholders.set("deps", "deps");
    placeholders.set("dir", ".");
    placeholders.set("object", &product);
    let mut command = placeholders.fill(build);
    for word in command.iter_mut().filter(|word| *word == "./program") {
        word.clone_from(&product);
    }
    let files = vec![
        ("all.h".into(), format!("#include <{header}>\n")),
        (header.into(), format!("#include_next <{header}>\n")),
    ];
    Recipe { files, commands: vec![command], access: None }
}

/// The library classes that contest code uses, in the form that a JVM maps into memory.
pub fn class_archive(javac: &str, java: &str) -> Recipe {
    let command = |words: &[&str]| words.iter().map(OsString::from).collect();
    let archive = format!("-XX:SharedArchiveFile={ARCHIVE}");
    Recipe {
        files: vec![("Habits.java".into(), include_str!("Habits.java").into())],
        commands: vec![
            command(&[javac, "-J-XX:-UsePerfData", "Habits.java"]),
            command(&[
                java,
                "-XX:-UsePerfData",
                "-XX:DumpLoadedClassList=list",
                "-cp",
                ".",
                "Habits",
            ]),
            command(&[
                java,
                "-XX:+UseG1GC",
                "-Xmx256m",
                "-Xshare:dump",
                "-XX:SharedClassListFile=list",
                &archive,
            ]),
        ],
        access: None,
    }
}
