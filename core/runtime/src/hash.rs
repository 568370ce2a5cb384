/// FNV-1a with a final mix. Unlike the standard hasher, it is the same in every build.
pub(crate) fn stable_hash(bytes: &[u8]) -> u64 {
    let hash = bytes
        .iter()
        .copied()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    let hash = (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash ^ (hash >> 29)
}
