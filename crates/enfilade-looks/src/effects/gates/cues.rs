//! The sounds, flashes and shakes of each moment of a gate's or a warp's order.

use enfilade::{Catalog, Cue, ShipId};
use glam::{DVec3, Vec3};

use super::passages;
use crate::canvas::Canvas;
use crate::effects::Effects;
use crate::effects::source::Source;
use crate::hulls::Kits;
use crate::sound::recipes;

/// A cue, with who had it, where and when.
pub(crate) struct Moment {
    pub cue: Cue,
    pub ship: ShipId,
    pub at: DVec3,
    pub time: f64,
}

impl Moment {
    pub fn react(&self, canvas: &Canvas, catalog: &Catalog, kits: &mut Kits, effects: &mut Effects) -> Option<()> {
        let (Effects { spray, voices, senses, .. }, time) = (effects, self.time);
        let (source, is_own) = (Source { at: self.at, drift: Vec3::ZERO, time }, canvas.view.player == Some(self.ship));
        let sound = match self.cue {
            Cue::Opens => Some(&recipes::GATE_OPEN),
            Cue::Closes | Cue::Collapsed => Some(&recipes::GATE_CLOSE),
            Cue::Arrives | Cue::WarpsIn => Some(&recipes::WARP_IN),
            Cue::Projects => Some(&recipes::WARP_PROJECT),
            Cue::WarpsOut => Some(&recipes::WARP_OUT),
            Cue::RideBegins if is_own => Some(&recipes::RIDE),
            Cue::Collapses | Cue::Burns | Cue::Splits => Some(&recipes::GREAT_BLAST),
            Cue::RideBegins | Cue::RideEnds | Cue::Departs => None,
        };
        match sound {
            Some(sound) if is_own => voices.start_inside(sound, time),
            Some(sound) => voices.start(sound, source),
            None => {}
        }
        match self.cue {
            Cue::RideBegins if is_own => senses.flash(1.0, time),
            Cue::RideEnds if is_own => {
                senses.flash(1.0, time);
                senses.quake(time);
            }
            Cue::Collapses | Cue::Burns | Cue::Splits => {
                let ship = canvas.frame.ship(self.ship)?;
                let kind = catalog.ship(ship.kind)?;
                // A gate across the system does not blind the viewer.
                let radii = (canvas.view.place(self.at).length() / kind.radius as f32).max(1.0);
                senses.flash((8.0 / radii).min(1.0).powi(2), time);
                senses.near_blast(radii, time);
                let portal = ship.portal.filter(|_| self.cue == Cue::Splits)?;
                for (at, index) in passages::wound(ship, kind, kits.of(kind), &portal).into_iter().zip(0u8..) {
                    spray.lost_part(Source { at, ..source }.later(0.06 * f32::from(index)), kind.radius as f32 / 7.0);
                }
            }
            _ => {}
        }
        Some(())
    }
}
