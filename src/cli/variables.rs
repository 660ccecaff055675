//! Settings from the environment, or else from `.env` in the working folder. A blank value counts
//! as not set.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::LazyLock;

use super::files;
use crate::game::file;
use crate::sim::InputError;

static DOT_ENV: LazyLock<DotEnv> = LazyLock::new(DotEnv::read);

#[derive(Default)]
struct DotEnv {
    settings: BTreeMap<String, String>,
    /// Why a part of the file, or all of it, could not be read.
    fault: Option<InputError>,
}

impl DotEnv {
    /// The file may belong to another program, so an error in it does not stop every command.
    fn read() -> Self {
        let (path, mut settings) = (Path::new(".env"), BTreeMap::new());
        if !path.is_file() {
            return Self::default();
        }
        let read = files::read_bytes(path, file::MAX_BYTES, |bytes| {
            let lines: Vec<_> = dotenvy::from_read_iter(file::decode(bytes)?.as_bytes()).collect();
            settings.extend(lines.iter().flatten().cloned());
            if lines.iter().all(Result::is_ok) {
                return Ok(());
            }
            // The library's own message quotes the line, which may hold a key.
            Err(InputError::new("a line is not NAME=value; put a value with spaces in quotes"))
        });
        if let Err(fault) = &read {
            files::note(format_args!("a setting may be missing. {fault}"));
        }
        Self { settings, fault: read.err() }
    }
}

/// Fails if `.env` has an error. Commands that spend money must not run with settings missing.
pub fn check_dot_env() -> Result<(), InputError> {
    DOT_ENV.fault.clone().map_or(Ok(()), Err)
}

pub fn text(name: &str) -> Option<String> {
    exported(name).or_else(|| unless_blank(DOT_ENV.settings.get(name)?))
}

/// Like [`text`], but ignores `.env`.
pub fn exported(name: &str) -> Option<String> {
    unless_blank(&std::env::var_os(name)?.to_string_lossy())
}

fn unless_blank(value: &str) -> Option<String> {
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

pub fn whole(name: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, InputError> {
    let read = |text: String| {
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            InputError::new(format!(
                "{name} must be a whole number from {least} to {most}, not {text:?}"
            ))
        })
    };
    text(name).map(read).transpose()
}
