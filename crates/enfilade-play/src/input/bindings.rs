//! Which keys do what, and the file that keeps the user's changes.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_enfilade::enfilade_content::decode_text;
use enfilade_lab::FileKind;

use super::{Action, Binding};
use crate::files;

type Table = BTreeMap<Action, Vec<Binding>>;

/// The bindings of every action.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Bindings {
    table: Table,
    /// Where changes are kept.
    file: Option<PathBuf>,
}

impl Default for Bindings {
    fn default() -> Self {
        let parse = |name: &str| Binding::try_from(name.to_owned()).expect("the default bindings have real names");
        let table = Action::ALL.iter().map(|&action| (action, action.defaults().split(' ').map(parse).collect()));
        Self { table: table.collect(), file: None }
    }
}

impl Bindings {
    /// The file in the user's configuration folder.
    pub fn usual_file() -> Option<PathBuf> {
        Some(dirs::config_dir()?.join("enfilade").join("controls.toml"))
    }

    /// The defaults, changed as a file says if it exists.
    pub fn load(file: &Path) -> Result<Self, String> {
        let changes: Table = toml::from_str(&read(file)?)
            .map_err(|error| format!("{}: {}", file.display(), error.to_string().trim_end()))?;
        let mut bindings = Self { file: Some(file.to_owned()), ..Self::default() };
        changes.values().flatten().for_each(|&taken| bindings.release(taken));
        bindings.table.extend(changes);
        Ok(bindings)
    }

    /// Writes the actions that differ from the defaults, so that the others follow later versions.
    pub fn save(&self) -> Result<&Path, String> {
        let file = self.file.as_deref().ok_or("there is no configuration folder to keep the controls in")?;
        let defaults = Self::default();
        let changes: BTreeMap<_, _> = self.table.iter().filter(|&(&action, own)| own != defaults.of(action)).collect();
        let text = with_comments(&toml::to_string(&changes).map_err(|error| error.to_string())?, &read(file)?);
        let kind = FileKind::of_text("key bindings", "", |text| toml::from_str::<Table>(text).is_ok());
        files::create(kind, file, &[])?.finish_with(text.as_bytes()).map_err(|error| files::unwritten(file, &error))?;
        Ok(file)
    }

    /// What an action is bound to.
    pub fn of(&self, action: Action) -> &[Binding] {
        &self.table[&action]
    }

    /// The label of an action's first binding, for a hint.
    pub fn key(&self, action: Action) -> String {
        self.of(action).first().map_or_else(|| "unbound".to_owned(), |binding| binding.label())
    }

    /// Binds an action, in place of what it had on that device. Returns the other action that lost the binding.
    pub fn rebind(&mut self, action: Action, binding: Binding) -> Option<Action> {
        let loser = Action::ALL.iter().copied().find(|&other| other != action && self.of(other).contains(&binding));
        self.release(binding);
        let own = self.table.entry(action).or_default();
        let place = own.iter().position(|old| old.shares_device(binding));
        own.retain(|old| !old.shares_device(binding));
        own.insert(place.unwrap_or(if binding.is_pad() { own.len() } else { 0 }), binding);
        loser
    }

    /// Goes back to the defaults.
    pub fn reset(&mut self) {
        self.table = Self::default().table;
    }

    fn release(&mut self, binding: Binding) {
        self.table.values_mut().for_each(|own| own.retain(|&old| old != binding));
    }
}

/// A file that is not there is empty.
fn read(file: &Path) -> Result<String, String> {
    match std::fs::read(file) {
        Ok(bytes) => Ok(decode_text(&bytes).into_owned()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(format!("cannot read {}: {error}", file.display())),
    }
}

/// Carries the user's comments over, each to its action's line or else to the top. No binding's name has a `#`.
fn with_comments(text: &str, earlier: &str) -> String {
    let (mut top, mut lines) = (Vec::new(), text.lines().map(str::to_owned).collect::<Vec<_>>());
    let action = |line: &str| line.split('=').next().unwrap_or_default().trim().to_owned();
    for (setting, comment) in earlier.lines().filter_map(|line| line.split_once('#')) {
        match lines.iter_mut().find(|line| action(line) == action(setting)) {
            Some(line) => line.push_str(&format!(" #{comment}")),
            None => top.push(format!("#{comment}")),
        }
    }
    top.into_iter().chain(lines).map(|line| line + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loaded(text: &str) -> Result<Bindings, String> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("controls.toml");
        std::fs::write(&file, text).unwrap();
        Bindings::load(&file)
    }

    #[test]
    fn no_default_binding_does_two_things_and_each_survives_being_written() {
        let all: Vec<_> = Bindings::default().table.into_values().flatten().collect();
        for (index, binding) in all.iter().enumerate() {
            assert!(!all[..index].contains(binding), "{binding}");
            assert_eq!(Binding::try_from(binding.to_string()), Ok(*binding));
        }
    }

    #[test]
    fn rebinding_takes_the_key_from_its_owner_and_keeps_the_other_devices() {
        let mut bindings = Bindings::default();
        assert_eq!(bindings.rebind(Action::Fire, Binding::Key(KeyCode::KeyG)), Some(Action::NextGroup));
        let names = |action| bindings.of(action).iter().map(Binding::to_string).collect::<Vec<_>>();
        assert_eq!(names(Action::Fire), ["G", "MouseLeft", "PadRightTrigger2"]);
        assert_eq!(names(Action::NextGroup), ["PadWest"]);
    }

    #[test]
    fn changes_come_back_from_a_folder_that_did_not_exist() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new/controls.toml");
        let mut bindings = Bindings::load(&file).unwrap();
        bindings.rebind(Action::Cloak, Binding::Key(KeyCode::Digit9));
        bindings.save().unwrap();
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "cloak = [\"9\"]\n");
        assert_eq!(Bindings::load(&file).unwrap(), bindings);
    }

    #[test]
    fn saving_keeps_comments_in_any_encoding_and_spares_another_file() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("controls.toml");
        let text = "\u{feff}# für mich\r\ncloak = [\"9\"] # nine\r\n";
        std::fs::write(&file, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
        let bindings = Bindings::load(&file).unwrap();
        bindings.save().unwrap();
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "# für mich\ncloak = [\"9\"] # nine\n");
        std::fs::write(&file, "notes").unwrap();
        assert!(bindings.save().unwrap_err().contains("left as it was"));
    }

    #[test]
    fn a_file_saved_on_windows_reads_and_wins_over_the_defaults() {
        let bindings = loaded("\u{feff}# mine\r\nfire = [ \"w\" ]\r\n").unwrap();
        assert_eq!(bindings.of(Action::Fire), [Binding::Key(KeyCode::KeyW)]);
        assert_eq!(bindings.of(Action::Faster), [Binding::Stick(GamepadAxis::RightStickY, true)]);
    }

    #[test]
    fn a_mistake_is_named_with_its_file_and_line() {
        for (text, culprit) in [("\nfire = [\"Spcae\"]", "`Spcae`"), ("\nfrie = []", "`frie`")] {
            let error = loaded(text).unwrap_err();
            assert!(["controls.toml", "line 2", culprit].iter().all(|part| error.contains(part)), "{error}");
        }
    }

    #[test]
    fn the_manual_lists_every_action_with_its_default_bindings() {
        let manual = include_str!("../../../../docs/sandbox.md");
        for action in Action::ALL {
            let name = toml::Value::try_from(action).unwrap();
            let row = format!("| {} | `{}` | {} |", action.label(), name.as_str().unwrap(), action.defaults());
            assert!(manual.contains(&row), "docs/sandbox.md lacks: {row}");
        }
    }
}
