/// The library's version, as major * 1,000,000 + minor * 1,000 + patch.
/// It serves any program whose `LOOKOUT_VERSION` is no greater.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_version() -> u32 {
    let parts =
        [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_VERSION_PATCH")];
    parts.iter().fold(0, |version, part| version * 1000 + part.parse().unwrap_or(0))
}
