//! The pause menu's settings, kept between runs in the user's configuration folder.

use directories::BaseDirs;
use serde::{Deserialize, Serialize};
use std::{
    fs,
    io::{ErrorKind, Read},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;
use traceur::Bindings;

/// The demo's file, and that of every game made before 0.2.0. A game that has none of its own yet starts from it.
pub const SHARED: &str = "traceur/settings.json";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 1 << 16;

/// A number among the settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dial {
    MouseSensitivity,
    StickSensitivity,
    FieldOfView,
    SwayStrength,
    Volume,
}

/// The numbers multiply what the scene has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    version: u32,
    pub mouse_sensitivity: f32,
    pub invert_y: bool,
    pub sway_strength: f32,
    pub stick_sensitivity: f32,
    pub field_of_view: f32,
    pub volume: f32,
    pub bindings: Bindings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: VERSION,
            mouse_sensitivity: 1.0,
            invert_y: false,
            sway_strength: 1.0,
            stick_sensitivity: 1.0,
            field_of_view: 1.0,
            volume: 1.0,
            bindings: Bindings::default(),
        }
    }
}

impl Dial {
    pub const ALL: [Self; 5] =
        [Self::MouseSensitivity, Self::StickSensitivity, Self::FieldOfView, Self::SwayStrength, Self::Volume];

    pub fn title(self) -> &'static str {
        match self {
            Self::MouseSensitivity => "Mouse sensitivity",
            Self::StickSensitivity => "Stick sensitivity",
            Self::FieldOfView => "Field of view",
            Self::SwayStrength => "Sway strength",
            Self::Volume => "Volume",
        }
    }

    pub fn range(self) -> RangeInclusive<f32> {
        match self {
            Self::MouseSensitivity | Self::StickSensitivity => 0.1..=4.0,
            Self::FieldOfView => 0.7..=1.4,
            Self::SwayStrength => 0.0..=2.0,
            Self::Volume => 0.0..=1.0,
        }
    }

    /// How many steps of the menu make 1.
    pub fn steps(self) -> f32 {
        if matches!(self, Self::FieldOfView | Self::Volume) { 20.0 } else { 10.0 }
    }
}

impl Preferences {
    pub fn get(&self, dial: Dial) -> f32 {
        [self.mouse_sensitivity, self.stick_sensitivity, self.field_of_view, self.sway_strength, self.volume]
            [dial as usize]
    }

    /// Sets the nearest step that is in range.
    pub fn set(&mut self, dial: Dial, value: f32) {
        let own = [
            &mut self.mouse_sensitivity,
            &mut self.stick_sensitivity,
            &mut self.field_of_view,
            &mut self.sway_strength,
            &mut self.volume,
        ];
        *own[dial as usize] =
            ((value * dial.steps()).round() / dial.steps()).clamp(*dial.range().start(), *dial.range().end());
    }
}

#[derive(Debug, Default)]
pub struct Store {
    pub current: Preferences,
    /// What the player should be told about the file.
    pub trouble: Option<String>,
    /// None if the file must not, or cannot, be written.
    file: Option<PathBuf>,
}

impl Store {
    /// `own` is the game's file in the user's configuration folder.
    pub fn of_user(own: &str) -> Self {
        BaseDirs::new().map_or_else(
            || Self {
                trouble: Some("There is no home folder, so settings are not kept.".to_owned()),
                ..Self::default()
            },
            |folders| Self::in_folder(folders.config_dir(), own),
        )
    }

    fn in_folder(folder: &Path, own: &str) -> Self {
        let file = folder.join(own);
        if file.exists() {
            return Self::open(file);
        }
        Self { current: read(&folder.join(SHARED)).unwrap_or_default(), trouble: None, file: Some(file) }
    }

    fn open(file: PathBuf) -> Self {
        match read(&file) {
            Ok(current) => Self { current, trouble: None, file: Some(file) },
            Err(cause) => {
                let trouble = format!(
                    "{} cannot be used: {cause}. Settings start from their defaults, and are not kept until it is mended or removed.",
                    file.display()
                );
                Self { trouble: Some(trouble), ..Self::default() }
            }
        }
    }

    /// Replaces the file whole or not at all.
    pub fn change(&mut self, preferences: Preferences) {
        let changed = std::mem::replace(&mut self.current, preferences) != self.current;
        let Some(file) = self.file.as_ref().filter(|_| changed) else { return };
        let folder = file.with_file_name("");
        let written = fs::create_dir_all(&folder).and_then(|()| {
            let draft = NamedTempFile::new_in(&folder)?;
            serde_json::to_writer_pretty(&draft, &self.current)?;
            Ok(draft.persist(file)?)
        });
        self.trouble = written.err().map(|error| format!("{} cannot be written: {error}", file.display()));
    }
}

fn read(file: &Path) -> Result<Preferences, String> {
    let mut bytes = Vec::new();
    match fs::File::open(file).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Preferences::default()),
        result => result.map_err(|error| error.to_string())?,
    };
    let found: Preferences =
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| error.to_string())?;
    if found.version != VERSION {
        return Err(format!("it is of version {}, and this game reads version {VERSION}", found.version));
    }
    for dial in Dial::ALL {
        let (name, value, range) = (dial.title().to_lowercase().replace(' ', "_"), found.get(dial), dial.range());
        if !range.contains(&value) {
            return Err(format!("{name} is {value}, not between {} and {}", range.start(), range.end()));
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};
    use traceur::{Button, InputAction, PadButton};

    fn changed() -> Preferences {
        let mut own =
            Preferences { mouse_sensitivity: 2.5, invert_y: true, sway_strength: 0.0, ..Preferences::default() };
        (own.stick_sensitivity, own.field_of_view, own.volume) = (0.5, 1.2, 0.25);
        own.bindings.rebind(InputAction::Jump, Button::Pad(PadButton::East)).unwrap();
        own
    }

    #[test]
    fn the_first_releases_file_opens_whole() {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, r#"{"version": 1, "mouse_sensitivity": 2.5, "invert_y": true, "sway_strength": 0.0}"#)
            .unwrap();
        let expected =
            Preferences { mouse_sensitivity: 2.5, invert_y: true, sway_strength: 0.0, ..Preferences::default() };
        assert_eq!(read(file.path()), Ok(expected));
    }

    #[test]
    fn a_change_is_there_at_the_next_start() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new folder/settings.json");
        Store::open(file.clone()).change(changed());
        let store = Store::open(file);
        assert_eq!((store.current, store.trouble), (changed(), None));
    }

    #[test]
    fn each_game_starts_from_the_shared_file_and_then_keeps_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let open = |own| Store::in_folder(folder.path(), own);
        open(SHARED).change(changed());
        assert_eq!(open("traceur/games/one.json").current, changed());
        let quiet = Preferences { volume: 0.0, ..changed() };
        open("traceur/games/one.json").change(quiet.clone());
        assert_eq!(open("traceur/games/one.json").current, quiet);
        assert_eq!(open("traceur/games/two.json").current, changed());
        assert_eq!(open(SHARED).current, changed());
    }

    #[test]
    fn any_damage_leaves_settings_in_range() {
        let folder = tempfile::tempdir().unwrap();
        let (file, whole) = (folder.path().join("settings.json"), serde_json::to_vec(&changed()).unwrap());
        let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
        proptest!(config, |(place in 0..whole.len(), byte in b' '..b'z')| {
        let mut bytes = whole.clone();
        bytes[place] = byte;
        fs::write(&file, bytes).unwrap();
        let Store { current, trouble, .. } = Store::open(file.clone());
        prop_assert!(Dial::ALL.iter().all(|&dial| dial.range().contains(&current.get(dial))));
        prop_assert_eq!(trouble.is_some(), current == Preferences::default());
        });
    }

    #[test]
    fn a_damaged_file_is_explained_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.json");
        for (bytes, cause) in [
            (&b"{\"invert_y\": tr"[..], "line 1"),
            (b"", "EOF"),
            (b"\xff\xfe\x00", "line 1"),
            (b"{\"version\": 2}", "version 2"),
            (b"{\"sway_strength\": 1e39}", "sway_strength is inf"),
            (b"{\"invert_x\": true}", "invert_x"),
            (br#"{"volume": 80}"#, "volume is 80, not between 0 and 1"),
            (br#"{"bindings": {"jump": [{"key": "Escape"}]}}"#, "Esc is for both Vault or jump and Pause"),
            (br#"{"bindings": {"leap": []}}"#, "leap"),
        ] {
            fs::write(&file, bytes).unwrap();
            let mut store = Store::open(file.clone());
            assert_eq!(store.current, Preferences::default());
            store.change(changed());
            assert!(store.trouble.as_ref().unwrap().contains(cause), "{:?}", store.trouble);
            assert_eq!((store.current, fs::read(&file).unwrap()), (changed(), bytes.to_vec()));
        }
    }
}
