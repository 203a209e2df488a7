//! Which units fly, and how. That is up to their locomotor, and not only to the list that names them.

use super::Settings;
use crate::import::ini::Section;
use crate::import::notes::Notes;

/// The starts of the class identifiers of two locomotors.
pub(super) const JUMP_JET: &str = "{92612C46-";
pub(super) const FLYER: &str = "{4A582746-";

/// The keys of `[JumpjetControls]`, and those by which a unit of Red Alert 2 has its own.
pub(super) const CONTROLS: [&str; 3] = ["CruiseHeight", "Speed", "TurnRate"];
pub(super) const OWN_CONTROLS: [&str; 3] = ["JumpjetHeight", "JumpjetSpeed", "JumpjetTurnRate"];
pub(super) const DEFAULT_CONTROLS: [i32; 3] = [400, 30, 3];

pub(super) fn moves_by(section: &Section, class: &str) -> bool {
    let start = section.get("Locomotor").and_then(|entry| entry.text.get(..class.len()));
    start.is_some_and(|start| start.eq_ignore_ascii_case(class))
}

pub(super) struct Flight {
    /// Leptons.
    pub height: i32,
    pub hovers: bool,
    /// A jump jet's leptons a frame and turn rate, which take the place of its `Speed` and `ROT`.
    pub jets: Option<(i32, i32)>,
}

impl Flight {
    /// For any unit but a building.
    pub fn of(section: &Section, is_aircraft: bool, settings: &Settings, notes: &mut Notes) -> Option<Self> {
        if moves_by(section, JUMP_JET) || section.get("Locomotor").is_none() && section.is_on("JumpJet", notes) {
            let control = |index: usize| section.integer(OWN_CONTROLS[index], notes).unwrap_or(settings.jets[index]);
            let [height, speed, rot] = std::array::from_fn(control);
            return Some(Self { height, hovers: true, jets: Some((speed, rot)) });
        }
        (is_aircraft || moves_by(section, FLYER)).then(|| {
            let own = section.integers("FlightLevel", notes).find(|&level| level != -1);
            Self { height: own.unwrap_or(settings.flight_level), hovers: !is_aircraft, jets: None }
        })
    }
}
