use std::fs;
use traceur_generator::{Files, Manifest, generate, install};
use traceur_tests::project_root;

#[test]
fn the_generator_gives_the_bytes_in_its_manifest() {
    assert_eq!(
        Manifest::of(&generate().unwrap()),
        Manifest::read(&project_root()),
        "run `cargo run -p traceur-generator`"
    );
}

#[test]
fn an_edited_file_is_overwritten_only_when_asked() {
    let root = tempfile::tempdir().unwrap();
    let files =
        |content: &str| Files::from(["data/edited", "data/untouched"].map(|path| (path.to_owned(), content.into())));
    let contents = || ["data/edited", "data/untouched"].map(|path| fs::read_to_string(root.path().join(path)).unwrap());
    install(&files("first"), root.path(), false).unwrap();
    fs::write(root.path().join("data/edited"), "mine").unwrap();
    for version in ["second", "third"] {
        assert_eq!(install(&files(version), root.path(), false).unwrap(), ["data/edited"]);
        assert_eq!(contents(), ["mine", version]);
    }
    install(&files("third"), root.path(), true).unwrap();
    assert_eq!(contents(), ["third", "third"]);
}
