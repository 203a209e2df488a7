//! Everything that a user can ask for, with its default keys.

use serde::{Deserialize, Serialize};

macro_rules! actions {
    ($($heading:literal { $($action:ident $label:literal $defaults:literal)+ })+) => {
        /// Something that keys, buttons and sticks are bound to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Action {
            $($(#[doc = $label] $action,)+)+
        }

        impl Action {
            /// Every action.
            pub const ALL: &[Self] = &[$($(Self::$action,)+)+];
            /// Every action, under the headings of the help screen.
            pub const GROUPS: &[(&str, &[Self])] = &[$(($heading, &[$(Self::$action,)+]),)+];

            /// What it does.
            pub fn label(self) -> &'static str {
                match self { $($(Self::$action => $label,)+)+ }
            }

            /// The names of its default bindings, with spaces between.
            pub(super) fn defaults(self) -> &'static str {
                match self { $($(Self::$action => $defaults,)+)+ }
            }
        }
    };
}

actions! {
    "FLIGHT" {
        NoseUp "Nose up" "ArrowUp PadLeftStickY-"
        NoseDown "Nose down" "ArrowDown PadLeftStickY+"
        TurnLeft "Turn left" "ArrowLeft PadLeftStickX-"
        TurnRight "Turn right" "ArrowRight PadLeftStickX+"
        RollLeft "Roll left" "A PadRightStickX-"
        RollRight "Roll right" "D PadRightStickX+"
        SlideLeft "Slide left" "Q"
        SlideRight "Slide right" "E"
        Faster "Throttle up" "W PadRightStickY+"
        Slower "Throttle down" "S PadRightStickY-"
        Afterburner "Afterburner" "ShiftLeft PadLeftTrigger"
        Reverse "Reverse thrust" "Z"
        MouseSteering "Mouse steering" "F2"
        Autopilot "Fly or autopilot" "Enter PadSelect"
    }
    "WEAPONS" {
        Fire "Fire guns" "Space MouseLeft PadRightTrigger2"
        NextGroup "Next gun group" "G PadWest"
        FullGuns "Full guns" "F PadRightThumb"
        Synchronise "Synchronise guns" "V"
        Nova "Charge Nova" "N"
        BlindFire "Blind fire" "B"
        Launch "Launch missile" "ControlLeft MouseRight PadLeftTrigger2"
        NextMissile "Next missile" "M PadNorth"
        Countermeasure "Countermeasure" "X PadEast"
    }
    "TARGETS" {
        TargetAhead "Target ahead" "T MouseMiddle PadSouth"
        NextHostile "Next hostile" "R"
        NextComponent "Next component" "Y PadRightTrigger"
        NextFriend "Next friend" "U"
    }
    "SYSTEMS" {
        PowerShields "Power to shields" "1 PadDPadUp"
        PowerGuns "Power to guns" "2 PadDPadRight"
        PowerEngines "Power to engines" "3 PadDPadLeft"
        PowerEven "Even power" "4 PadDPadDown"
        ShieldsFore "Shields forward" "5"
        ShieldsAft "Shields aft" "6"
        Ecm "ECM" "J"
        Cloak "Cloak" "K"
        SpectralShields "Spectral shields" "L"
    }
    "SANDBOX" {
        NextCamera "Next camera" "C PadLeftThumb"
        NextShip "Watch next ship" "Tab"
        Pause "Pause" "P"
        SlowMotion "Slow motion" "O"
        Step "Step one tick" "Period"
        SeekBack "Recording: back 5 s" "BracketLeft"
        SeekOn "Recording: on 5 s" "BracketRight"
        Inspector "Inspector" "I"
        Hud "Show or hide HUD" "H"
        Restart "Restart" "F5"
        Help "Controls" "F1"
        Fullscreen "Full screen" "F11"
    }
}
