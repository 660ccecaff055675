//! Reading and writing the files that the user names, and standard output.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use crate::game::file;
use crate::sim::InputError;

/// Hands a file of at most `limit` bytes to `interpret`. Any error names the file.
pub fn read_bytes<T>(
    path: &Path,
    limit: usize,
    interpret: impl FnOnce(&[u8]) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let unreadable = |error: io::Error| InputError::new(error.to_string());
    let read = || {
        let opened = File::open(path).map_err(unreadable)?;
        let size = opened.metadata().map_or(0, |metadata| metadata.len());
        file::check_size(size.try_into().unwrap_or(usize::MAX), limit)?;
        let mut bytes = Vec::with_capacity(size as usize);
        // A pipe has no size, and one byte past the limit is enough to refuse it.
        opened.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        file::check_size(bytes.len(), limit)?;
        interpret(&bytes)
    };
    read().map_err(|error| error.within(path.display()))
}

/// Replaces a file in one move, so that an interruption never leaves half of it.
pub fn save(path: &Path, json: &Value) -> Result<(), InputError> {
    let text = format!("{json}\n");
    let is_special = fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file());
    let written = if is_special {
        fs::write(path, text)
    } else {
        let mut draft = path.as_os_str().to_owned();
        draft.push(format!(".{}.tmp", std::process::id()));
        fs::write(&draft, text).and_then(|()| fs::rename(&draft, path))
    };
    written.map_err(|error| InputError::new(format!("cannot write {}: {error}", path.display())))
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}
