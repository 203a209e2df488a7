//! One key, button or half of a stick's travel, and its name.

use std::fmt;

use bevy::prelude::*;
use serde::de::value::StrDeserializer;
use serde::{Deserialize, Serialize};

/// Something to press or push.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Binding {
    /// A key, by its place on a US keyboard.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad's button or trigger.
    Pad(GamepadButton),
    /// A gamepad's axis, toward its positive end or not.
    Stick(GamepadAxis, bool),
}

impl Binding {
    /// Whether the two are on the same kind of device.
    pub fn shares_device(self, other: Self) -> bool {
        self.is_pad() && other.is_pad() || std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    /// Whether it is on a gamepad.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_) | Self::Stick(..))
    }

    /// A short name for the screen. A gamepad's buttons go by the marks that most pads have.
    pub fn label(self) -> String {
        use GamepadButton::*;
        let name = self.to_string();
        let short = match self {
            Self::Key(KeyCode::ShiftLeft) => "Shift",
            Self::Key(KeyCode::ControlLeft) => "Ctrl",
            Self::Key(_) => name.trim_start_matches("Arrow"),
            Self::Mouse(MouseButton::Left) => "LMB",
            Self::Mouse(MouseButton::Right) => "RMB",
            Self::Mouse(MouseButton::Middle) => "MMB",
            Self::Mouse(_) => &name,
            Self::Pad(South) => "A",
            Self::Pad(East) => "B",
            Self::Pad(West) => "X",
            Self::Pad(North) => "Y",
            Self::Pad(LeftTrigger) => "LB",
            Self::Pad(RightTrigger) => "RB",
            Self::Pad(LeftTrigger2) => "LT",
            Self::Pad(RightTrigger2) => "RT",
            Self::Pad(LeftThumb) => "LS click",
            Self::Pad(RightThumb) => "RS click",
            Self::Pad(_) => &name[3..].replace("DPad", "Pad "),
            Self::Stick(..) => &name[3..].replace("LeftStick", "LS ").replace("RightStick", "RS "),
        };
        short.to_owned()
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => {
                let name = format!("{key:?}");
                f.write_str(name.trim_start_matches("Key").trim_start_matches("Digit"))
            }
            Self::Mouse(button) => write!(f, "Mouse{button:?}"),
            Self::Pad(button) => write!(f, "Pad{button:?}"),
            Self::Stick(axis, positive) => write!(f, "Pad{axis:?}{}", if *positive { '+' } else { '-' }),
        }
    }
}

impl From<Binding> for String {
    fn from(binding: Binding) -> Self {
        binding.to_string()
    }
}

impl TryFrom<String> for Binding {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let binding = if let Some(button) = name.strip_prefix("Mouse") {
            variant(button).map(Self::Mouse)
        } else if let Some(control) = name.strip_prefix("Pad") {
            match control.strip_suffix(['+', '-']) {
                Some(axis) => variant(axis).map(|axis| Self::Stick(axis, name.ends_with('+'))),
                None => variant(control).map(Self::Pad),
            }
        } else {
            let spellings = [name.clone(), format!("Key{}", name.to_uppercase()), format!("Digit{name}")];
            spellings.iter().find_map(|spelling| variant(spelling)).map(Self::Key)
        };
        binding.ok_or_else(|| format!("no key or button is called `{name}`; names are like W, F2, MouseLeft, PadSouth"))
    }
}

fn variant<'a, T: Deserialize<'a>>(name: &'a str) -> Option<T> {
    T::deserialize(StrDeserializer::<serde::de::value::Error>::new(name)).ok()
}
