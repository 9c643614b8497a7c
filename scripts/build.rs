//! The catalogue is embedded by folder, and Cargo cannot see that by itself.

fn main() {
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=solutions");
}
