//! Lists the files that the command carries, so that it works away from this checkout.

use std::{env, fs, path::PathBuf};
use walkdir::WalkDir;

const MANIFEST: &str = "tools/generator/manifest.sha256";
const FOLDERS: [&str; 2] = ["executor/src", "editor/src"];
const FILES: [&str; 2] = ["Cargo.lock", "Cargo.toml"];

fn main() -> std::io::Result<()> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("../..");
    let manifest = fs::read_to_string(root.join(MANIFEST))?;
    let mut paths: Vec<_> =
        manifest.lines().filter_map(|line| line.split_once("  ")).map(|(_, path)| path.to_owned()).collect();
    paths.extend(FILES.map(str::to_owned));
    for folder in FOLDERS {
        for entry in WalkDir::new(root.join(folder)).sort_by_file_name() {
            let entry = entry?;
            let parts = entry.path().strip_prefix(&root).into_iter().flatten().map(|part| part.to_string_lossy());
            paths.extend(entry.file_type().is_file().then(|| Vec::from_iter(parts).join("/")));
        }
    }
    for watched in FOLDERS.into_iter().chain([MANIFEST]) {
        println!("cargo::rerun-if-changed={}", root.join(watched).display());
    }
    let entries: String =
        paths.iter().map(|path| format!("({path:?}, include_bytes!({:?})),\n", root.join(path))).collect();
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("carried.rs"), format!("&[{entries}]"))
}
