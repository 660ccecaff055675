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
    let mut bytes = vec![];
    // One byte past the limit is enough to refuse a file, however large it is.
    File::open(path)
        .and_then(|opened| opened.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError::new(error.to_string()))
        .and_then(|size| file::check_size(size, limit))
        .and_then(|()| interpret(&bytes))
        .map_err(|error| error.within(path.display()))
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
