//! How games find editors: each editor keeps a file with its port and token, which only its user can read.
//!
//! An editor holds a lock on its file. The system lets go of it when the editor is killed, so no game
//! tries a port that some other program may have by then.

use std::{
    env,
    fs::{self, DirBuilder, File, OpenOptions},
    io::{self, Read, Write},
    net::SocketAddr,
    path::{Path, PathBuf},
};

const EXTENSION: &str = "editor";
const MOST_BYTES: u64 = 1024;

/// It is under the home folder, because an engine or a launcher may give a game other XDG folders than the editor has.
pub(super) fn usual_folder() -> io::Result<PathBuf> {
    let chosen = env::var_os("LOOKOUT_LINK_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(env::home_dir()?.join(".lookout").join("link")));
    folder.ok_or_else(|| io::Error::other("there is no home folder; set LOOKOUT_LINK_DIR"))
}

/// Where an editor listens, and what it wants to hear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Endpoint {
    pub address: String,
    pub token: String,
}

/// Dropping it removes the file.
#[derive(Debug)]
pub(super) struct PortFile {
    path: PathBuf,
    _locked: File,
}

impl PortFile {
    pub fn write(folder: &Path, address: SocketAddr, token: &str) -> io::Result<Self> {
        let (mut folders, mut options) = (DirBuilder::new(), OpenOptions::new());
        #[cfg(unix)]
        {
            use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
            folders.mode(0o700);
            options.mode(0o600);
        }
        folders.recursive(true).create(folder)?;
        for stale in files(folder).filter(|path| File::open(path).is_ok_and(|file| is_abandoned(&file))) {
            let _ = fs::remove_file(stale);
        }
        // It takes its real name once it is locked and whole.
        let draft =
            folder.join(format!("{}-{:08x}", address.port(), getrandom::u32().map_err(io::Error::other)?));
        let mut file = options.read(true).write(true).create_new(true).open(&draft)?;
        let path = draft.with_extension(EXTENSION);
        let written = writeln!(file, "{address}\n{token}")
            .and_then(|()| file.lock_shared())
            .and_then(|()| fs::rename(&draft, &path));
        written.inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(Self { path, _locked: file })
    }
}

impl Drop for PortFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// The editors that are running. A file can only ever name this machine.
pub(super) fn editors(folder: &Path) -> Vec<Endpoint> {
    let read = |path: PathBuf| {
        let file = File::open(path).ok().filter(|file| !is_abandoned(file))?;
        let text = io::read_to_string(file.take(MOST_BYTES)).ok()?;
        let mut lines = text.lines();
        let address = lines.next()?.parse::<SocketAddr>().ok().filter(|it| it.ip().is_loopback())?;
        Some(Endpoint { address: address.to_string(), token: lines.next()?.to_owned() })
    };
    files(folder).filter_map(read).collect()
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION) && path.is_file())
}

fn is_abandoned(file: &File) -> bool {
    file.try_lock().is_ok()
}
