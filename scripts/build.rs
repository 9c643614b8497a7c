//! The catalogue and the starting folders are embedded whole, and Cargo cannot see that by itself.

fn main() {
    for folder in
        ["cases", "examples", "solutions", "src/folder/template", "src/folder/template-brute"]
    {
        println!("cargo::rerun-if-changed={folder}");
    }
}
