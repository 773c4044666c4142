//! Lets one process at a time do a job. The system ends a claim when its process is killed.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
};

/// It lasts until it is dropped.
pub struct Claim(#[expect(dead_code, reason = "the lock goes with the file")] File);

impl Claim {
    /// None if another has it. The file is made if need be.
    pub fn on(file: &Path) -> io::Result<Option<Self>> {
        fs::create_dir_all(file.with_file_name(""))?;
        let file = File::options().create(true).truncate(false).write(true).open(file)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}
