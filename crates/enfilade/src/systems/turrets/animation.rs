//! Plays a ship's tracks, and has its turrets cue theirs.

use crate::base::math::towards;
use crate::base::{Span, limits};
use crate::defs::{Catalog, Playback, Rules, ShipType, Station, TrackDef, Turret, TurretKind};
use crate::protocol::LauncherState;
use crate::state::{Armament, Hull, Pilot, TurretState};

/// Seconds that a spinning turret's barrels take to reach full speed, and to stop.
const SPIN_UP: f64 = 0.4;
const SPIN_DOWN: f64 = 2.0;

pub(crate) struct Animator<'a> {
    pub catalog: &'a Catalog,
    pub rules: &'a Rules,
    pub tick: Span,
    pub step: Span,
}

/// One ship's parts, as something to play tracks on.
struct Rig<'a> {
    kind: &'a ShipType,
    hull: &'a mut Hull,
    /// Something on it has been set moving.
    has_driven: bool,
}

impl Rig<'_> {
    /// Changes the playback of a part's track, which is first put at its start if another was playing.
    fn drive(&mut self, part: Option<u16>, name: &str, change: impl FnOnce(&mut Playback, &TrackDef)) {
        let Some(part) = part.map(usize::from) else { return };
        let Some(track) = self.kind.parts[part].track_named(name) else { return };
        let playing = &mut self.hull.parts[part].playing;
        self.has_driven = true;
        playing.take_if(|playing| playing.track != track);
        change(
            playing.get_or_insert(Playback { track, ..Playback::default() }),
            &self.kind.parts[part].tracks[usize::from(track)].1,
        );
    }
}

/// Starts a track on every part that has it.
pub(crate) fn play(kind: &ShipType, hull: &mut Hull, name: &str, pace: f64) {
    let mut rig = Rig { kind, hull, has_driven: false };
    for part in 0..kind.parts.len() as u16 {
        rig.drive(Some(part), name, |playing, track| {
            let far_end = if pace < 0.0 { 0.0 } else { track.length };
            (playing.time, playing.pace) =
                (if playing.time == far_end { track.length - far_end } else { playing.time }, pace);
        });
    }
}

impl Animator<'_> {
    /// Sets a turret's tracks going, or stops them. Returns whether it may have set any going.
    pub fn cue_tracks(
        &self,
        kind: &ShipType,
        pilot: &Pilot,
        hull: &mut Hull,
        arms: &mut Armament,
        index: usize,
    ) -> bool {
        let (mut rig, turret) = (Rig { kind, hull, has_driven: false }, &kind.turrets[index]);
        match turret.def.kind {
            TurretKind::Aimed => {
                let last_gun = &arms.guns[turret.mounts.end - 1];
                let rate = || self.catalog[last_gun.weapon].pattern.fire_rate * last_gun.scale.fire_rate;
                self.recoil(&mut rig, turret, &mut arms.turrets[index], rate);
            }
            TurretKind::Spinning => {
                let is_held =
                    !pilot.trigger(&self.tick).is_empty() && arms.is_selected(&kind.mounts[turret.mounts.start]);
                self.spin(&mut rig, turret, &mut arms.turrets[index], is_held);
            }
            TurretKind::Missile => reload(&mut rig, turret, arms.turrets[index].launcher),
        }
        rig.has_driven
    }

    fn recoil(&self, rig: &mut Rig, turret: &Turret, state: &mut TurretState, fire_rate: impl Fn() -> f64) {
        let has_fired = std::mem::take(&mut state.has_fired);
        let is_cued = !self.rules.turrets_use_weapon_rate && state.hold.is_none();
        for &part in turret.parts.iter().take_while(|_| has_fired || is_cued) {
            rig.drive(Some(part), "fire", |playing, track| {
                if self.rules.turrets_use_weapon_rate {
                    // The shot has just gone, so the track joins at that moment, and ends in time for the next.
                    (playing.time, playing.pace) =
                        (track.fire.first().copied().unwrap_or(0.0), (track.length * fire_rate()).max(1.0));
                } else if is_cued && playing.pace == 0.0 {
                    (playing.time, playing.pace) = (0.0, 1.0);
                }
            });
        }
    }

    fn spin(&self, rig: &mut Rig, turret: &Turret, state: &mut TurretState, is_held: bool) {
        let is_held = is_held && state.hold.is_none();
        let is_moving = |&part: &u16| rig.hull.parts[usize::from(part)].playing.is_some_and(|track| track.pace != 0.0);
        if !is_held && state.spin == 0.0 && !turret.slots.iter().flatten().any(is_moving) {
            return;
        }
        rig.has_driven = true;
        state.spin = towards(state.spin, is_held, self.tick.seconds / if is_held { SPIN_UP } else { SPIN_DOWN });
        let [barrels, gun, flaps @ ..] = turret.slots;
        rig.drive(barrels, "fire", |playing, _| (playing.pace, playing.looped) = (state.spin, true));
        rig.drive(gun, "fire", |playing, _| {
            (playing.time, playing.pace, playing.looped) =
                if is_held { (playing.time, state.spin, true) } else { (0.0, 0.0, false) };
        });
        for flap in flaps {
            rig.drive(flap, "fire", |playing, track| run_to_end(playing, track.length, is_held));
        }
    }

    /// Returns whether any was playing.
    pub fn advance_tracks(&self, kind: &ShipType, hull: &mut Hull, arms: &mut Armament) -> bool {
        let mut is_playing = false;
        // However fast a track is played, it is no way round the limit on fire rates.
        let most = (limits::FIRE_RATE * self.step.seconds).ceil() as u32;
        for &index in &kind.tracked {
            let (part, state) = (&kind.parts[usize::from(index)], &mut hull.parts[usize::from(index)]);
            let Some(playing) = state.playing.as_mut().filter(|playing| playing.pace != 0.0 && state.shown) else {
                continue;
            };
            let track = &part.tracks[usize::from(playing.track)].1;
            let played = playing.advance(track, self.step.seconds);
            is_playing = true;
            // Where a turret fires at its weapon's rate, its track only shows the recoil.
            let is_for_show = self.rules.turrets_use_weapon_rate && !part.has_fixed_guns;
            let shots = if is_for_show { 0 } else { played.count(&track.fire).min(most) };
            let cases = played.count(&track.eject).min(most);
            if shots + cases == 0 {
                continue;
            }
            arms.has_unfinished = true;
            arms.ejecting.extend((0..cases).map(|_| index));
            for (gun, mount) in arms.guns.iter_mut().zip(&kind.mounts).take_while(|_| shots > 0) {
                let is_by_track = match mount.station {
                    Station::Aimed(_) => !self.rules.turrets_use_weapon_rate,
                    station => station == Station::Fixed,
                };
                gun.cued += if is_by_track && mount.part == Some(index) { shots } else { 0 };
            }
        }
        is_playing
    }
}

fn reload(rig: &mut Rig, turret: &Turret, state: LauncherState) {
    if matches!(state, LauncherState::Loading | LauncherState::Closing) {
        for &part in &turret.parts {
            rig.drive(Some(part), "reload", |playing, track| {
                run_to_end(playing, track.length, state == LauncherState::Loading)
            });
        }
    }
}

/// Plays a track to its end or back to its start, and leaves it there.
fn run_to_end(playing: &mut Playback, length: f64, forward: bool) {
    playing.pace = match forward {
        true if playing.time < length => 1.0,
        false if playing.time > 0.0 => -1.0,
        _ => 0.0,
    };
}
