//! Packs an exported game as its system's users expect it.

use flate2::{Compression, write::GzEncoder};
use std::{
    fs::File,
    io::{self, Seek, Write},
    path::Path,
};
use walkdir::WalkDir;
use zip::{ZipWriter, write::SimpleFileOptions};

#[derive(Clone, Copy)]
pub enum Archive {
    Zip,
    Tar,
}

impl Archive {
    pub const NATIVE: Self = if cfg!(windows) { Self::Zip } else { Self::Tar };

    pub fn extension(self) -> &'static str {
        match self {
            Self::Zip => "zip",
            Self::Tar => "tar.gz",
        }
    }

    /// Packs a folder under a name.
    pub fn pack(self, name: &str, folder: &Path, output: impl Write + Seek) -> io::Result<()> {
        if let Self::Tar = self {
            let mut packer = tar::Builder::new(GzEncoder::new(output, Compression::default()));
            packer.append_dir_all(name, folder)?;
            return packer.into_inner()?.finish().map(drop);
        }
        let mut packer = ZipWriter::new(output);
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                let inside = Path::new(name).join(entry.path().strip_prefix(folder).map_err(io::Error::other)?);
                let options =
                    SimpleFileOptions::default().large_file(entry.metadata()?.len() > u64::from(u32::MAX / 2));
                packer.start_file_from_path(inside, options)?;
                io::copy(&mut File::open(entry.path())?, &mut packer)?;
            }
        }
        Ok(packer.finish().map(drop)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, io::Cursor};

    #[test]
    fn a_zip_unpacks_to_the_folder_under_the_games_name() {
        let (folder, unpacked, mut bytes) =
            (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap(), Cursor::new(Vec::new()));
        fs::create_dir_all(folder.path().join("data/scenes")).unwrap();
        fs::write(folder.path().join("data/scenes/é 1.rgs"), [7; 100_000]).unwrap();
        Archive::Zip.pack("my game", folder.path(), &mut bytes).unwrap();
        assert!(bytes.get_ref().len() < 2000);
        zip::ZipArchive::new(bytes).unwrap().extract(&unpacked).unwrap();
        assert_eq!(fs::read(unpacked.path().join("my game/data/scenes/é 1.rgs")).unwrap(), [7; 100_000]);
    }
}
