//! Writing the user's files.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::files::about;

/// The destination of `--out`.
pub struct OutputFile<'a> {
    path: &'a Path,
    target: Target,
}

enum Target {
    /// A regular file or a new one, after any symbolic links. It is replaced atomically.
    Regular(PathBuf),
    /// A device or a FIFO, which is written in place.
    Stream,
    /// The file that standard output is redirected to, as with `--out /dev/stdout >> log`.
    StandardOutput,
}

impl<'a> OutputFile<'a> {
    /// Checks that `path` can be written and is none of `inputs`, before the command does its work.
    pub fn prepare<const N: usize>(path: &'a Path, inputs: [Option<&Path>; N]) -> Result<Self> {
        let target = about(path, || {
            match path.metadata() {
                Ok(metadata) if metadata.is_file() => {
                    let is_input = inputs.iter().flatten().any(|input| is_same_path(input, path));
                    ensure!(!is_input, "--out would overwrite this file, which the command reads");
                    if Handle::stdout()
                        .is_ok_and(|out| Handle::from_path(path).is_ok_and(|file| file == out))
                    {
                        return Ok(Target::StandardOutput);
                    }
                }
                Ok(metadata) => {
                    ensure!(!metadata.is_dir(), "this is a directory");
                    return Ok(Target::Stream);
                }
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error.into()),
            }
            let target = resolve_links(path);
            create_temporary(&target)?;
            Ok(Target::Regular(target))
        })?;
        Ok(Self { path, target })
    }

    /// Writes `content`. A regular file has all of it or its old content, even after a crash.
    pub fn write(&self, content: &str) -> Result<()> {
        about(self.path, || match &self.target {
            Target::StandardOutput => io::stdout().write_all(content.as_bytes()),
            Target::Stream => {
                File::options().write(true).open(self.path)?.write_all(content.as_bytes())
            }
            Target::Regular(target) => {
                let mut file = create_temporary(target)?;
                if let Ok(old) = target.metadata() {
                    file.as_file().set_permissions(old.permissions())?;
                }
                file.write_all(content.as_bytes())?;
                file.as_file().sync_all()?;
                file.persist(target)?;
                Ok(())
            }
        })
    }
}

/// Whether both paths exist and resolve to the same one. Neither is opened: that could block.
pub fn is_same_path(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Excludes other commands from updating the file at `path` until the result is dropped.
pub fn lock_for_update(path: &Path) -> Result<Handle> {
    about(path, || {
        ensure!(
            path.metadata()?.is_file(),
            "only a regular file can be updated in place: give --out"
        );
        loop {
            let handle = Handle::from_file(File::options().read(true).write(true).open(path)?)?;
            handle.as_file().lock()?;
            // The previous holder may have replaced the file that was opened.
            if handle == Handle::from_path(path)? {
                return Ok(handle);
            }
        }
    })
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet. The caller has
/// excluded a cycle of links.
fn resolve_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(link) = fs::read_link(&path) {
        path = get_directory(&path).join(link);
    }
    path
}

fn get_directory(path: &Path) -> &Path {
    path.parent().filter(|directory| *directory != Path::new("")).unwrap_or(Path::new("."))
}

fn create_temporary(target: &Path) -> io::Result<NamedTempFile> {
    // Unlike a temporary file's usual mode, this leaves the choice to the user's umask.
    tempfile::Builder::new().make_in(get_directory(target), |path| File::create_new(path))
}
