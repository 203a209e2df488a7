//! Ships that turn by a facing: surface units, and any other hull with a `rot`.

pub(crate) mod def;
pub(crate) mod scale;

use crate::ShipType;

impl ShipType {
    /// The `rot` of its body, if that turns as a facing. A unit that gives none has 0, and snaps.
    pub fn rot(&self) -> Option<i32> {
        self.def.rot.or(self.def.unit.map(|_| 0))
    }

    /// Seconds that its body takes to turn half a circle at that `rot`.
    pub fn about_face(&self) -> Option<f64> {
        self.rot().map(|rot| if rot > 0 { f64::from(128 / rot.min(127)) / scale::FRAME_RATE } else { 0.0 })
    }
}
