//! Traces that a change of structure must leave as they are. After a change of behaviour, run this with
//! `TRACEUR_WRITE_REFERENCE=1`.

use sha2::{Digest, Sha256};
use std::fs;
use traceur_tests::{project_root, traceur};

#[test]
fn the_pinned_scenarios_give_the_same_bytes() {
    let folder = project_root().join("tests/pinned");
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| name.ends_with(".json")).collect();
    names.sort();
    let digests = names.iter().map(|name| {
        let (status, trace, error) = traceur(&folder, &["run", name, "--joints"]);
        assert_eq!((status, error.as_str()), (0, ""));
        format!("{:x}  {name}\n", Sha256::digest(trace))
    });
    let (digests, file): (String, _) = (digests.collect(), folder.join("traces.sha256"));
    if std::env::var_os("TRACEUR_WRITE_REFERENCE").is_some() {
        fs::write(&file, &digests).unwrap();
    }
    assert_eq!(digests, fs::read_to_string(file).unwrap());
}
