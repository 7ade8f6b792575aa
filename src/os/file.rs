//! Writing a file so that a failure never leaves half of it.

use crate::host::folder_of;
use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Writes `bytes` to `path`. An existing file is replaced only by a complete one, with the same permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opening refuses a folder, a read-only file and a loop of links, all of which a rename would replace.
    let permissions = match OpenOptions::new().write(true).open(path) {
        Ok(mut existing) => match existing.metadata()? {
            metadata if metadata.is_file() => Some(metadata.permissions()),
            _device_or_pipe => return existing.write_all(bytes),
        },
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = follow_links(path);
    let mut draft = tempfile::Builder::new()
        .prefix(".lasker-")
        .make_in(folder_of(&target), |name| OpenOptions::new().write(true).create_new(true).open(name))?;
    let file = draft.as_file_mut();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// Whether the file could be replaced now. Nothing is changed.
pub fn probe(path: &Path) -> io::Result<()> {
    match path.metadata() {
        // Opening a pipe would wait for its reader, and then hang up.
        Ok(existing) if !existing.is_file() && !existing.is_dir() => Ok(()),
        Ok(_) => {
            OpenOptions::new().write(true).open(path)?;
            tempfile::tempfile_in(folder_of(&path.canonicalize()?)).map(drop)
        }
        Err(error) if error.kind() == ErrorKind::NotFound => tempfile::tempfile_in(folder_of(path)).map(drop),
        Err(error) => Err(error),
    }
}

/// Unlike `fs::canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_path_buf();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn a_new_file_has_the_usual_mode_and_an_old_one_keeps_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let (usual, ours) = (folder.path().join("usual"), folder.path().join("ours"));
        fs::write(&usual, "").unwrap();
        replace(&ours, b"first").unwrap();
        assert_eq!(mode(&ours), mode(&usual));
        fs::set_permissions(&ours, fs::Permissions::from_mode(0o640)).unwrap();
        replace(&ours, b"2nd").unwrap();
        assert_eq!((mode(&ours), fs::read(&ours).unwrap()), (0o640, b"2nd".to_vec()));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("target", &link).unwrap();
        for text in ["created", "replaced"] {
            replace(&link, text.as_bytes()).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(folder.path().join("target")).unwrap(), text);
        }
    }

    #[test]
    fn a_folder_and_a_missing_folder_are_errors() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(replace(folder.path(), b"x").unwrap_err().kind(), ErrorKind::IsADirectory);
        assert_eq!(replace(&folder.path().join("no/file"), b"x").unwrap_err().kind(), ErrorKind::NotFound);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_device_gives_its_error() {
        assert_eq!(replace(Path::new("/dev/full"), b"x").unwrap_err().kind(), ErrorKind::StorageFull);
    }
}
