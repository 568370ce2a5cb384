//! Asks for memory ahead of need. A large crowd does not fit in the processor's cache.

const CACHE_LINE: usize = 64;
/// The first level has so few loads in flight that a guard's records would stall it.
const SECOND_LEVEL: i32 = 1;

/// Starts to load all of `value`, and does not wait for it.
#[inline]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let before = start.addr() % CACHE_LINE;
    for line in 0..(before + size_of_val(value)).div_ceil(CACHE_LINE) {
        branches::prefetch_read_data::<_, SECOND_LEVEL>(start.wrapping_add(line * CACHE_LINE));
    }
}
