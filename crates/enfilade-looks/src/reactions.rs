//! Which effects each event sets off.

use enfilade::{
    Audience, Catalog, Contact, Demise, Event, EventKind, Harmless, Layer, PartClass, ShipFrame, ShipType, Shooter,
    Side, UnitKind, WeaponDef, WeaponId, WeaponKind,
};
use glam::{DVec3, Vec3};

use crate::SparksDef;
use crate::canvas::Canvas;
use crate::effects::beam_event::Beam;
use crate::effects::gates::cues::Moment;
use crate::effects::patches::Glow;
use crate::effects::source::Source;
use crate::effects::{Effects, sparks};
use crate::hulls::Kits;
use crate::outfits::{Outfit, Outfits};
use crate::sound::recipes;

/// Metres beyond which a fighter's hull and shield throw no sparks.
const SPARK_DISTANCE: f32 = 200.0;
/// A ship whose cloak has come on this far shows its hull when struck, and not its shield.
const CLOAKED: f64 = 0.5;
/// A blast or a wave of more than this many metres sounds as an explosion, and not as flak.
const LARGE_BLAST: f64 = 40.0;

pub(crate) struct Reactor<'a, 'b> {
    pub canvas: &'a Canvas<'b>,
    pub catalog: &'a Catalog,
    pub outfits: &'a Outfits,
    pub kits: &'a mut Kits,
    pub effects: &'a mut Effects,
}

/// A contact, with what the frame knows of it.
struct Strike<'a> {
    contact: &'a Contact,
    ship: &'a ShipFrame,
    kind: &'a ShipType,
    outfit: Option<&'a Outfit>,
    source: Source,
}

impl Reactor<'_, '_> {
    /// `None` when the event names something that is gone or unknown.
    pub fn react(&mut self, event: &Event) -> Option<()> {
        let (time, frame, player) = (event.time, self.canvas.frame, self.canvas.view.player);
        let still = |at: DVec3| Source { at, drift: Vec3::ZERO, time };
        let Effects { spray, voices, senses, scorches, .. } = self.effects;
        match event.kind {
            EventKind::Fired { by, weapon, muzzle, velocity, heard, .. } => {
                let outfit = self.outfits.get(weapon)?;
                let source = Source { drift: velocity.as_vec3(), ..still(muzzle.position) };
                let nova_ship = || self.catalog.ship(frame.ship(by.ship)?.kind);
                match (outfit.kind == WeaponKind::Nova).then(nova_ship).flatten() {
                    _ if !heard => {}
                    Some(kind) => voices.start_sized(&outfit.sound, kind.radius, source),
                    None => voices.start(&outfit.sound, source),
                }
                if player == Some(by.ship) && self.is_players_own(&by) {
                    self.effects.senses.rumble(&outfit.look.rumble, time);
                }
                self.effects.flashes.light(self.canvas, &by, outfit, muzzle.position, time);
            }
            EventKind::Beam { by, weapon, shot, from, to, struck, charge } => {
                let side = frame.ship(by.ship).map_or(Side::Neutral, |ship| ship.side);
                let beam = Beam { by, weapon, side, from, to, struck, charge: charge as f32, time };
                self.effects.beams.cast(shot, beam);
                let def = &self.catalog.weapon(weapon)?.def;
                if struck && def.kind == WeaponKind::Beam && def.blast_radius > 0.0 && def.sustain == 0.0 {
                    self.burst(weapon, still(to));
                }
            }
            EventKind::Hit { ref contact, layer, damage } => {
                if player == Some(contact.ship) {
                    let outfit = contact.weapon.and_then(|weapon| self.outfits.get(weapon));
                    senses.jar(damage as f32, outfit.is_some_and(|outfit| outfit.kind == WeaponKind::Gun), time);
                    senses.hear(contact, layer, time, frame, voices);
                }
                self.strike(contact, layer == Layer::Shield, time);
            }
            EventKind::Glanced { ref contact, why, .. } => {
                let shielded = matches!(why, Harmless::Spectral | Harmless::Shielded)
                    || contact.part.is_none() && frame.ship(contact.ship)?.shields[contact.quadrant] > 0.0;
                self.strike(contact, shielded, time);
            }
            EventKind::ShotBurst { weapon, at, .. } => self.burst(weapon, still(at))?,
            EventKind::MissileHit { at, .. } => spray.sparks(&sparks::HULL, still(at), None),
            EventKind::MissileEnded { weapon, at, .. } => {
                voices.start(&recipes::EXPLOSION, still(at));
                let def = &self.catalog.weapon(weapon)?.def;
                if def.kind == WeaponKind::Projectile {
                    let radius = (def.blast_radius as f32 / 3.0).clamp(2.2, 30.0);
                    scorches.shell_burst(spray, self.catalog.terrain(), still(at), radius);
                } else {
                    spray.warhead(still(at), self.outfits.get(weapon)?.radius);
                }
            }
            EventKind::CountermeasureDropped { ship, .. } => {
                voices.start(&recipes::COUNTERMEASURE, Source::aboard(frame.ship(ship)?, time));
            }
            EventKind::CountermeasureEnded { at, .. } => spray.pop(still(at), 2.0, 0.5),
            EventKind::CaseEjected { ship, ejector } => {
                let source = Source { at: ejector.position, ..Source::aboard(frame.ship(ship)?, time) };
                spray.case(source, ejector.forward().as_vec3());
            }
            EventKind::Collided { at, .. } => voices.start(&recipes::COLLISION, still(at)),
            EventKind::ComponentLost { ship, part, at, .. } => {
                let ship = frame.ship(ship)?;
                let (parts, source) =
                    (&self.catalog.ship(ship.kind)?.parts, Source { at, ..Source::aboard(ship, time) });
                let lost = parts.get(usize::from(part))?;
                voices.start(&recipes::EXPLOSION, source);
                if lost.class == PartClass::ShieldGenerator {
                    voices.start(&recipes::SHIELDS_DOWN, source);
                }
                let assembly = parts.iter().zip(frame.parts_of(ship));
                for (part, placed) in assembly.filter(|(part, _)| part.assembly == lost.assembly && !part.damaged) {
                    let bounds = part.geometry.bounds;
                    let at = ship.pose.to_outer(placed.pose.to_outer(bounds.centre()));
                    spray.lost_part(Source { at, ..source }, bounds.size().length() as f32 / 2.0);
                }
            }
            EventKind::Destroyed { ship, demise, .. } if demise != Demise::Bursts => {
                let ship = frame.ship(ship)?;
                let radius = self.catalog.ship(ship.kind)?.radius as f32;
                voices.start(&recipes::EXPLOSION, Source::aboard(ship, time));
                spray.pop(Source::aboard(ship, time), (radius * 0.6).min(30.0), 0.8);
            }
            EventKind::Removed { kind, pose, velocity, demise: Some(demise), .. } => {
                let kind = self.catalog.ship(kind)?;
                let source = Source { at: pose.position, drift: velocity.as_vec3(), time };
                if let Some(unit) = kind.def.unit {
                    scorches.unit_end(spray, self.catalog.terrain(), source, kind);
                    return (unit != UnitKind::Infantry).then(|| voices.start(&recipes::BLAST, source));
                }
                let blast = if kind.has_components() { &recipes::CAPITAL_BLAST } else { &recipes::BLAST };
                voices.start_sized(blast, kind.radius, source);
                senses.near_blast(self.canvas.view.place(pose.position).length() / kind.radius as f32, time);
                spray.ship_end(source, kind, &pose, demise);
            }
            EventKind::Cue { ship, cue, at } => {
                Moment { cue, ship, at, time }.react(self.canvas, self.catalog, self.kits, self.effects);
            }
            _ => {}
        }
        Some(())
    }

    fn burst(&mut self, id: WeaponId, source: Source) -> Option<()> {
        /// Metres across the flash of a shell that opens, or that starts a wave.
        const OPENING: f32 = 12.0;
        let (weapon, colour) = (self.catalog.weapon(id)?, self.outfits.get(id)?.colour(Side::Neutral));
        let (def, Effects { spray, voices, .. }) = (&weapon.def, &mut *self.effects);
        let radius = def.wave.map_or(def.blast_radius, |wave| wave.radius);
        voices.start(if radius > LARGE_BLAST { &recipes::EXPLOSION } else { &recipes::FLAK }, source);
        if def.wave.is_none() && radius > 0.0 {
            spray.blast(source, radius as f32, colour, weapon.hull_damage() > 0.0);
        } else if def.wave.is_some() || def.split.is_some() {
            spray.opening(source, OPENING, colour);
        } else {
            spray.flak(source);
        }
        Some(())
    }

    /// Shows the repair or the status that a contact brought.
    fn other_effects(&mut self, strike: &Strike, def: &WeaponDef, colour: Vec3) -> Option<()> {
        if def.repair > 0.0 || def.damage < 0.0 {
            self.effects.spray.mending(strike.source, colour);
        }
        let status = def.status.filter(|_| strike.kind.is_combatant() && !strike.ship.spectral);
        let status = status.filter(|status| !strike.kind.def.immune_to.contains(&status.kind))?;
        let seconds = status.player_duration.filter(|_| strike.ship.player).unwrap_or(status.duration);
        self.effects.afflictions.add(strike.ship.id, colour, strike.source.time + seconds);
        Some(())
    }

    /// Whether the player's own hand fired it, and not one of their turrets.
    fn is_players_own(&self, by: &Shooter) -> bool {
        let kind = self.canvas.frame.ship(by.ship).and_then(|ship| self.catalog.ship(ship.kind));
        let mount = kind.zip(by.mount).and_then(|(kind, mount)| kind.mounts.get(usize::from(mount)));
        mount.is_none_or(|mount| !matches!(mount.station, enfilade::Station::Aimed(_) | enfilade::Station::Launcher(_)))
    }

    fn strike(&mut self, contact: &Contact, shielded: bool, time: f64) -> Option<()> {
        let outfit = contact.weapon.and_then(|weapon| self.outfits.get(weapon));
        if outfit.is_some_and(|outfit| outfit.kind == WeaponKind::Beam) && !self.effects.beams.land(contact, time) {
            return None;
        }
        let ship = self.canvas.frame.ship(contact.ship)?;
        let kind = self.catalog.ship(ship.kind)?;
        if self.canvas.view.pixels(contact.at, kind.radius as f32) < 1.0 {
            return None;
        }
        let strike =
            Strike { contact, ship, kind, outfit, source: Source { at: contact.at, ..Source::aboard(ship, time) } };
        let firer = contact.by.and_then(|by| self.canvas.frame.ship(by.ship)).map_or(Side::Neutral, |ship| ship.side);
        if let Some(outfit) = outfit.filter(|_| self.canvas.view.cockpit != Some(ship.id)) {
            self.effects.spray.glint(strike.source, outfit.colour(firer), outfit.far.half_width);
        }
        if let Some((outfit, weapon)) = outfit.and_then(|outfit| Some((outfit, self.catalog.weapon(outfit.weapon)?))) {
            self.other_effects(&strike, &weapon.def, outfit.colour(firer));
            // Help raises no sparks, and lights no shield.
            if weapon.audience() == Audience::Allies && weapon.hull_damage() + weapon.shield_damage() == 0.0 {
                return Some(());
            }
        }
        if ship.cloak > CLOAKED {
            self.glow(&strike, Glow::Reveal);
        }
        if kind.has_components() || kind.def.obstacle {
            self.strike_component(&strike);
        } else {
            self.strike_fighter(&strike, shielded);
        }
        Some(())
    }

    fn strike_fighter(&mut self, &Strike { contact, ship, kind, source, .. }: &Strike, shielded: bool) {
        let (view, effects) = (&self.canvas.view, &mut *self.effects);
        let weapon = contact.weapon.and_then(|weapon| self.catalog.weapon(weapon)).map(|weapon| &weapon.def);
        let on_bubble =
            shielded || weapon.is_some_and(|def| def.kind == WeaponKind::Nova || def.strikes_downed_shields);
        if on_bubble && ship.cloak <= CLOAKED && (ship.shields.sum() > 0.0 || ship.spectral) {
            effects.bubbles.flare(ship.id, kind.radius as f32, contact.local.as_vec3(), source.time);
        }
        if !shielded && view.player != Some(ship.id) {
            effects.voices.start(&recipes::ARMOUR_HIT, source);
        }
        if view.place(contact.at).length() <= SPARK_DISTANCE && view.cockpit != Some(ship.id) {
            let outward = (ship.pose.rotation * contact.local).as_vec3().try_normalize();
            effects.spray.sparks(if shielded { &sparks::SHIELD } else { &sparks::HULL }, source, outward);
        }
    }

    fn strike_component(&mut self, strike: &Strike) {
        let &Strike { contact, ship, kind, outfit, source } = strike;
        let normal = contact.normal.as_vec3().try_normalize();
        let part = contact.part.and_then(|part| kind.parts.get(usize::from(part)));
        if part.is_some_and(|part| part.class == PartClass::ForceField) {
            self.glow(strike, Glow::ForceField);
        } else if kind.def.obstacle {
            self.effects.spray.chip(source, normal);
        } else if ship.shield_generator && ship.wreck.is_none() {
            self.glow(strike, Glow::Shield);
        } else {
            self.effects.spray.puffs(source, normal);
        }
        let look = outfit.map(|outfit| &outfit.look);
        self.effects.spray.sparks(&look.and_then(|look| look.sparks).unwrap_or(SparksDef::COMPONENT), source, normal);
        if let Some(fireball) = look.and_then(|look| look.fireball) {
            self.effects.spray.pop(source, fireball.radius, fireball.duration);
            self.effects.voices.start(&recipes::EXPLOSION, source);
        }
    }

    fn glow(&mut self, strike: &Strike, glow: Glow) {
        let hull = self.kits.of(strike.kind).hull(strike.kind);
        self.effects.patches.add(self.canvas, glow, strike.contact, strike.kind, hull, strike.source.time);
    }
}
