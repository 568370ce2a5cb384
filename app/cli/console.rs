//! The console window that Windows opens beside a program that is started from Explorer.
//!
//! Lookout is a console program, since a shell waits only for those, and shows only their output and exit status.

#![allow(unsafe_code, reason = "the standard library cannot leave a console")]

use std::{
    io::{self, IsTerminal},
    os::windows::io::AsRawHandle,
    ptr,
};

use rfd::{MessageDialog, MessageLevel};
use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

use super::{Failure, Outcome};

/// Runs the editor with no console of its own. A failure that nobody would then see is shown in a box.
pub(super) fn without_own(editor: impl FnOnce() -> Outcome) -> Outcome {
    if has_reader() {
        return editor();
    }
    // SAFETY: neither call takes a pointer to memory, and no other thread is printing yet.
    unsafe {
        FreeConsole();
        // A file could later be given one of the closed handles' numbers.
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            SetStdHandle(stream, ptr::null_mut());
        }
    }
    editor().inspect_err(|failure| {
        if let Failure::Input(lines) = failure {
            let message = MessageDialog::new().set_level(MessageLevel::Error).set_title("Lookout");
            message.set_description(lines.join("\n")).show();
        }
    })
}

/// Whether errors go to a file, a pipe, or a console that a shell shares.
fn has_reader() -> bool {
    let stderr = io::stderr();
    let mut processes = [0; 2];
    // SAFETY: the call writes no more ids than it is told there is room for.
    let sharing = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    if stderr.is_terminal() { sharing > 1 } else { !stderr.as_raw_handle().is_null() }
}
