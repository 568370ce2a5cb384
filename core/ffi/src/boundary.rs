//! What every call shares: error codes, their messages, and reading what C passed.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    ffi::{CStr, CString, c_char},
    mem::MaybeUninit,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use lookout_runtime::{Error, LayoutError, LoadError, Name, OpenError};

/// How a call went. After anything but `LOOKOUT_STATUS_OK`, `lookout_last_error` says more.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookoutStatus {
    Ok = 0,
    /// A null pointer, text that is not UTF-8, an index past the end, or a number outside its enum.
    BadArgument = 1,
    /// NaN, infinite, or negative where it cannot be.
    BadNumber = 2,
    NoSuchGuard = 3,
    NoSuchTarget = 4,
    /// A preset, a layer, a layout or a save cannot be read.
    BadFile = 5,
    /// There is no such folder, preset, layer, place, zone, lamp or capture.
    NotFound = 6,
    /// A bug in Lookout. The world concerned can still be freed, but not trusted.
    Internal = 7,
}

pub struct Failure(pub LookoutStatus, pub String);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NoSuchGuard => LookoutStatus::NoSuchGuard,
            Error::NoSuchTarget => LookoutStatus::NoSuchTarget,
            Error::NoSuchPlace => LookoutStatus::NotFound,
            Error::BadNumber => LookoutStatus::BadNumber,
            Error::NoSuchZone | Error::NoSuchLamp => LookoutStatus::NotFound,
            Error::TooFewCorners | Error::BadOutline | Error::NoBody => LookoutStatus::BadArgument,
            _ => LookoutStatus::BadArgument,
        };
        Self(status, error.to_string())
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self(LookoutStatus::BadFile, error.to_string())
    }
}

impl From<LayoutError> for Failure {
    fn from(error: LayoutError) -> Self {
        if let LayoutError::Refused(error) = error {
            error.into()
        } else {
            Self(LookoutStatus::NotFound, error.to_string())
        }
    }
}

impl From<OpenError> for Failure {
    fn from(error: OpenError) -> Self {
        Self(LookoutStatus::BadFile, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// What went wrong in this thread's latest failed call. The text lasts until the next one.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs a call's body, and lets no panic out.
pub fn guarded(body: impl FnOnce() -> Result<(), Failure>) -> LookoutStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure(LookoutStatus::Internal, format!("a bug in Lookout: {}", cause.unwrap_or("unknown"))))
    });
    let Err(Failure(status, message)) = outcome else { return LookoutStatus::Ok };
    // This fails only while the thread is ending, when nobody is left to read the message.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_text(&message)));
    status
}

/// Somewhere for a result, which C need not have initialised.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub fn bad_argument(message: String) -> Failure {
    Failure(LookoutStatus::BadArgument, message)
}

pub fn given<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| bad_argument(format!("`{name}` is null")))
}

/// Checks `out` first, so that nothing is done whose result would be lost.
pub fn fill<T>(out: Out<T>, make: impl FnOnce() -> Result<T, Failure>) -> LookoutStatus {
    guarded(|| {
        given(out, "out")?.write(make()?);
        Ok(())
    })
}

pub fn item<T>(list: &[T], index: usize) -> Result<&T, Failure> {
    list.get(index)
        .ok_or_else(|| bad_argument(format!("there is no item {index} in a list of {}", list.len())))
}

pub fn duration(seconds: f64) -> Result<Duration, Failure> {
    Ok(Duration::try_from_secs_f64(seconds).map_err(|_| Error::BadNumber)?)
}

/// # Safety
/// `pointer` is null, or ends in a zero byte and outlives `'a`.
pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    given((!pointer.is_null()).then_some(()), name)?;
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| bad_argument(format!("`{name}` is not UTF-8")))
}

/// # Safety
/// `pointer` is null, or points to `count` items that outlive `'a`.
pub unsafe fn list<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    given((!pointer.is_null()).then_some(()), name)?;
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// Room for `count` results, which C need not have initialised.
///
/// # Safety
/// As for [`list`], and nothing else uses the items meanwhile.
pub unsafe fn room<'a, T>(pointer: *mut T, count: usize) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    if count == 0 {
        return Ok(&mut []);
    }
    given((!pointer.is_null()).then_some(()), "results")?;
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), count) })
}

/// Writes as many as fit, and counts them all.
///
/// # Safety
/// As for [`room`].
pub unsafe fn write_list<T>(
    items: impl Iterator<Item = T>,
    results: *mut T,
    capacity: usize,
) -> Result<usize, Failure> {
    let mut slots = unsafe { room(results, capacity)? }.iter_mut();
    let mut count = 0;
    for item in items {
        if let Some(slot) = slots.next() {
            slot.write(item);
        }
        count += 1;
    }
    Ok(count)
}

/// Turns the status of one of this library's own calls back into a result.
pub fn succeeded(status: LookoutStatus) -> Result<(), Failure> {
    if status == LookoutStatus::Ok {
        return Ok(());
    }
    Err(Failure(status, LAST_ERROR.with_borrow(|message| message.to_string_lossy().into_owned())))
}

/// A zero byte would end the text early, so it becomes the replacement character.
pub fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Names that have been handed to C. Each is kept, so its pointer lasts as long as the world.
#[derive(Default)]
pub struct Names(BTreeMap<Name, CString>);

impl Names {
    pub fn lend(&mut self, name: &Name) -> *const c_char {
        self.0.entry(name.clone()).or_insert_with(|| c_text(name)).as_ptr()
    }
}
