fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Cargo cannot see into `include_dir!`, so a new stock file would otherwise go unnoticed.
    println!("cargo::rerun-if-changed=presets");

    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rerun-if-changed=assets/lookout.manifest");
        embed_manifest::embed_manifest_file("assets/lookout.manifest")?;
    }
    Ok(())
}
