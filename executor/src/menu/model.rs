//! What is in the menu, and what choosing it does.

use super::steering::Step;
use crate::preferences::{Dial, Preferences};
use fyrox::keyboard::KeyCode;
use std::{fs, path::PathBuf};
use traceur::{Bindings, Button, Device, InputAction, PadButton};

const SCENES: &str = "data/scenes";
/// More would not fit in the window. With more scenes, the last cell turns to the next ones.
const SCENE_CELLS: usize = 12;
const SCENES_IN_A_ROW: usize = 3;

/// What the game has to carry out.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Resume,
    Restart,
    Scene(PathBuf),
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Choice(Choice),
    Dial(Dial),
    InvertY,
    Binding(InputAction, Device),
    DefaultBindings,
    Open(Page),
    MoreScenes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    Main,
    Controls,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub page: Page,
    pub row: usize,
    pub column: usize,
}

#[derive(Debug, Default)]
pub struct Menu {
    /// The rows of each page.
    pub pages: [Vec<Vec<Item>>; 2],
    pub cursor: Place,
    /// Whether the binding under the cursor waits for its new button.
    pub is_waiting: bool,
    /// The button that ended the wait is still down, and must not also click the cell under it.
    pub holds_bound_click: bool,
    /// What came of the last rebinding.
    pub remark: String,
    scenes: Vec<PathBuf>,
    /// The index of the first that is shown.
    first_scene: usize,
}

impl Menu {
    pub fn new(scenes: &[PathBuf]) -> Self {
        let [resume, restart, quit] = [Choice::Resume, Choice::Restart, Choice::Quit].map(Item::Choice);
        let mut main = vec![vec![resume, restart, Item::Open(Page::Controls), quit]];
        main.extend(scene_rows(scenes, 0));
        main.extend(Dial::ALL.map(Item::Dial).into_iter().chain([Item::InvertY]).map(|item| vec![item]));
        let mut controls = vec![vec![Item::Open(Page::Main), Item::DefaultBindings]];
        let row = |action| [Device::Keyboard, Device::Gamepad].map(|device| Item::Binding(action, device)).to_vec();
        controls.extend(InputAction::all().filter(|action| !action.is_fixed()).map(row));
        Self { pages: [main, controls], scenes: scenes.to_vec(), ..Self::default() }
    }

    pub fn of_project() -> Self {
        let files = fs::read_dir(SCENES).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut scenes: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "rgs")).collect();
        scenes.sort();
        Self::new(&scenes)
    }

    pub fn item(&self, place: Place) -> &Item {
        &self.pages[place.page as usize][place.row][place.column]
    }

    pub fn open(&mut self, page: Page) {
        (self.cursor, self.is_waiting) = (Place { page, ..Place::default() }, false);
        self.remark.clear();
    }

    pub fn press(&mut self, button: Button, preferences: &mut Preferences) -> Option<Choice> {
        let is_pause = preferences.bindings.action(button) == Some(InputAction::Pause);
        if let Item::Binding(action, device) = *self.item(self.cursor)
            && std::mem::take(&mut self.is_waiting)
        {
            self.holds_bound_click = matches!(button, Button::Mouse(_));
            // A button of the other device calls it off, so that a player who has only one is never stuck.
            if !is_pause && button.device() == device {
                self.remark = rebind(&mut preferences.bindings, action, button);
            }
            return None;
        }
        match button {
            Button::Key(KeyCode::Enter | KeyCode::NumpadEnter) | Button::Pad(PadButton::South) => {
                return self.choose(preferences);
            }
            Button::Key(KeyCode::Escape) | Button::Pad(PadButton::East) if self.cursor.page != Page::Main => {
                self.open(Page::Main)
            }
            _ if is_pause || button == Button::Pad(PadButton::East) => return Some(Choice::Resume),
            _ => self.step(Step::of(button)?, preferences),
        }
        None
    }

    pub fn step(&mut self, step: Step, preferences: &mut Preferences) {
        let (rows, Place { page, row, column }) = (&self.pages[self.cursor.page as usize], self.cursor);
        let next = |index: usize, count: usize, is_on: bool| (index + if is_on { 1 } else { count - 1 }) % count;
        match (step, &rows[row][column]) {
            (Step::Up | Step::Down, _) => {
                let row = next(row, rows.len(), step == Step::Down);
                self.cursor = Place { page, row, column: column.min(rows[row].len() - 1) };
            }
            (_, &Item::Dial(dial)) => {
                let change = if step == Step::Right { 1.0 } else { -1.0 } / dial.steps();
                preferences.set(dial, preferences.get(dial) + change);
            }
            _ => self.cursor.column = next(column, rows[row].len(), step == Step::Right),
        }
    }

    /// Chooses what is under the cursor.
    pub fn choose(&mut self, preferences: &mut Preferences) -> Option<Choice> {
        self.remark.clear();
        match self.item(self.cursor).clone() {
            Item::Choice(choice) => return Some(choice),
            Item::Dial(_) => {}
            Item::InvertY => preferences.invert_y ^= true,
            Item::Binding(..) => self.is_waiting = true,
            Item::DefaultBindings => preferences.bindings = Bindings::default(),
            Item::Open(page) => self.open(page),
            Item::MoreScenes => {
                self.first_scene =
                    Some(self.first_scene + SCENE_CELLS - 1).filter(|&next| next < self.scenes.len()).unwrap_or(0);
                let rows = scene_rows(&self.scenes, self.first_scene);
                self.pages[Page::Main as usize].splice(1..=rows.len(), rows);
            }
        }
        None
    }
}

/// Every turn has as many cells, so the last is filled up with the first scenes.
fn scene_rows(scenes: &[PathBuf], first: usize) -> Vec<Vec<Item>> {
    let has_more = scenes.len() > SCENE_CELLS;
    let shown = scenes.iter().cycle().skip(first).take(if has_more { SCENE_CELLS - 1 } else { scenes.len() });
    let items = shown.cloned().map(Choice::Scene).map(Item::Choice).chain(has_more.then_some(Item::MoreScenes));
    Vec::from_iter(items).chunks(SCENES_IN_A_ROW).map(<[Item]>::to_vec).collect()
}

/// Returns what the player might not expect of it.
fn rebind(bindings: &mut Bindings, action: InputAction, button: Button) -> String {
    let other = bindings.action(button).filter(|&other| other != action);
    match bindings
        .rebind(action, button)
        .map(|()| other.map(|other| (other.title(), bindings.first(other, button.device()))))
    {
        Err(cause) => format!("{cause}."),
        Ok(Some((other, Some(now)))) => format!("{other} had that, and now has {now}."),
        Ok(Some((other, None))) => format!("{other} had that, and now has no button."),
        Ok(None) => String::new(),
    }
}
