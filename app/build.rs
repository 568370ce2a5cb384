fn main() {
    // Cargo cannot see into `include_dir!`, so a new stock file would otherwise go unnoticed.
    println!("cargo::rerun-if-changed=presets");
}
