//! Questions that a host can ask. None of them changes the world.

use glam::DVec3;

use super::{World, view};
use crate::base::math::wrap_angle;
use crate::base::{Path, Result, ShipId, Target, TeamId, limits};
use crate::defs::{Station, Status, TurretKind};
use crate::protocol::{Device, MountStatus, PartStatus, RayHit, ShipStatus, TurretStatus};
use crate::query::{Hit, Space, Sphere, View};
use crate::state::{Life, Sim};
use crate::systems::turrets::frame_of;

impl World {
    /// The world as the last tick left it.
    pub(super) fn view(&self) -> View<'_> {
        view!(self, self.last_spans.0, self.last_spans.1)
    }

    /// A ship or a wreck as it is now.
    pub fn ship(&self, id: ShipId) -> Result<ShipStatus> {
        self.state.sim.ships.slot(id).map(|slot| self.status(slot))
    }

    /// Every ship and wreck, in order of [slot](ShipId::slot).
    pub fn ships(&self) -> impl Iterator<Item = ShipStatus> {
        let bodies = self.state.sim.ships.bodies.iter().enumerate();
        bodies.filter(|(_, body)| body.life != Life::Vacant).map(|(slot, _)| self.status(slot))
    }

    fn status(&self, slot: usize) -> ShipStatus {
        let ships = &self.state.sim.ships;
        let (body, hull, arms, pilot) =
            (&ships.bodies[slot], &ships.hulls[slot], &ships.arms[slot], &ships.pilots[slot]);
        let kind = &self.catalog[body.kind];
        let device = |device| body.devices.status(device, &kind.def);
        let lasts = |status: Status| (body.statuses[status as usize] - self.state.sim.now()).seconds();
        ShipStatus {
            id: body.id,
            kind: body.kind,
            team: body.team,
            player: body.player,
            tag: body.tag,
            alive: body.is_alive(),
            targetable: body.is_valid_target(false),
            hidden: body.transit.hidden,
            systems: body.systems,
            taken_over: body.has_authority,
            pose: body.pose,
            velocity: body.velocity,
            order: pilot.stack.top(),
            controls: pilot.controls,
            target: pilot.target,
            shields: hull.shields,
            reserves: hull.reserves,
            armour: hull.shown_armour(kind).0,
            integrity: hull.integrity(kind),
            condition: hull.condition(kind),
            unpowered: lasts(Status::Unpowered),
            guns_disabled: lasts(Status::GunsDisabled),
            limpet: (!hull.limpets.is_empty()).then_some(hull.slowed),
            power: body.power,
            afterburner_fuel: body.fuel,
            charge: kind.def.gun_energy.map(|_| arms.charge.at(self.state.sim.next_step().start)),
            rounds: arms.rounds,
            group: arms.group,
            full_guns: arms.full_guns,
            synchronised: arms.synchronised,
            nova_charge: arms.nova_charge(),
            aiming_blind: arms.aiming_blind,
            armed: pilot.armed,
            lock: arms.lock.progress(),
            missile_warning: self.state.sim.now() < pilot.warned_until,
            countermeasures: arms.countermeasures,
            ecm: device(Device::Ecm),
            cloak: device(Device::Cloak),
            spectral_shields: device(Device::SpectralShields),
            blind_fire: device(Device::BlindFire),
        }
    }

    /// A ship's mounts, in the order of its type's [`mounts`](crate::ShipType::mounts).
    pub fn mounts(&self, id: ShipId) -> Result<impl Iterator<Item = MountStatus>> {
        let (slot, holds) = (self.state.sim.ships.slot(id)?, self.holds(id)?);
        let (ship, body, arms) =
            (self.view().posed(slot), &self.state.sim.ships.bodies[slot], &self.state.sim.ships.arms[slot]);
        let now = self.state.sim.now();
        Ok(ship.kind.mounts.iter().zip(&arms.guns).zip(holds).enumerate().map(
            move |(index, ((mount, gun), (_, hold)))| MountStatus {
                weapon: gun.weapon,
                muzzle: body.pose.then(&ship.muzzle(index)),
                hold,
                stock: matches!(mount.station, Station::Rack | Station::Launcher(_)).then_some(gun.stock),
                heat: Some(&self.catalog[gun.weapon].def).filter(|def| def.heat > 0.0).map(|def| gun.heat.at(now, def)),
                overheated: now < gun.heat.locked_until,
            },
        ))
    }

    /// The teams whose limpets a ship carries.
    pub fn limpets(&self, id: ShipId) -> Result<&[TeamId]> {
        self.state.sim.ships.slot(id).map(|slot| &self.state.sim.ships.hulls[slot].limpets[..])
    }

    /// A ship's turrets, in the order of its type's [`turrets`](crate::ShipType::turrets).
    pub fn turrets(&self, id: ShipId) -> Result<impl Iterator<Item = TurretStatus>> {
        let slot = self.state.sim.ships.slot(id)?;
        let (view, arms) = (self.view(), &self.state.sim.ships.arms[slot]);
        let kind = view.posed(slot).kind;
        Ok(kind.turrets.iter().zip(&arms.turrets).zip(&view.hulls[slot].aims).map(move |((turret, state), slew)| {
            let aim = slew.at(view.tick.end);
            // It is firing if any of its muzzles is, and otherwise the last speaks for all.
            let holds = turret.mounts.clone().map(|mount| arms.hold(mount, kind.mounts[mount].station));
            TurretStatus {
                base: frame_of(turret, &view, slot, 1.0),
                yaw: turret.yaw_limits().map_or(wrap_angle(aim.yaw), |_| aim.yaw).to_degrees(),
                pitch: aim.pitch.to_degrees(),
                quarry: state.aim_target.map(Into::into),
                hold: state.hold.or(holds.reduce(Option::and).flatten()),
                spin: state.spin,
                launcher: (turret.def.kind == TurretKind::Missile).then_some(state.launcher),
            }
        }))
    }

    /// A ship's parts, in the order of its type's [`parts`](crate::ShipType::parts).
    pub fn parts(&self, id: ShipId) -> Result<impl Iterator<Item = PartStatus>> {
        let slot = self.state.sim.ships.slot(id)?;
        let (ship, pose) = (self.view().posed(slot), self.state.sim.ships.bodies[slot].pose);
        Ok(ship.kind.parts.iter().zip(&ship.hull.parts).zip(0..).map(move |((part, state), index)| PartStatus {
            pose: pose.then(&ship.part_pose(index)),
            shown: state.shown,
            armour: ship.hull.parts[usize::from(part.assembly)].armour,
        }))
    }

    /// Shots in flight.
    pub fn shot_count(&self) -> usize {
        self.state.shots.len()
    }

    /// Missiles and projectiles in flight.
    pub fn missile_count(&self) -> usize {
        self.state.sim.missiles.len() + self.state.projectiles.len()
    }

    /// The waypoints that a ship has yet to reach, in order.
    pub fn waypoints(&self, id: ShipId) -> Result<impl Iterator<Item = DVec3>> {
        Ok(self.state.sim.ships.drives[self.state.sim.ships.slot(id)?].iter().flat_map(|driver| driver.waypoints()))
    }

    /// The bytes that the shots in flight take up, with what they share.
    pub fn shot_memory(&self) -> usize {
        self.state.shots.bytes()
    }

    /// Where a ship must point its selected guns to hit a target, if that is valid and in their reach.
    pub fn lead_point(&self, ship: ShipId, target: impl Into<Target>) -> Option<DVec3> {
        let slot = self.state.sim.ships.slot(ship).ok()?;
        self.view().lead_point(slot, &self.state.sim.ships.arms[slot], target.into())
    }

    fn space_for_rays(&self) -> &Space {
        /// Ships that are quicker to try one by one than to index.
        const FEW: usize = 16;
        let Sim { ships, teams, .. } = &self.state.sim;
        if ships.bodies.len() <= self.space.ship_slots + FEW {
            return &self.space;
        }
        self.ray_space.get_or_init(|| {
            let mut space = Space::default();
            space.index(&ships.bodies, &[], &self.catalog, false);
            space.update_bvhs(teams);
            space
        })
    }

    /// The first ship that a beam would strike: on its bubble where a shield is up, and otherwise on its hull.
    #[doc(alias("raycast", "hitscan"))]
    pub fn cast_ray(&self, from: DVec3, direction: DVec3, range: f64, ignore: Option<ShipId>) -> Option<RayHit> {
        let (direction, range) = (direction.try_normalize()?, range.clamp(0.0, limits::RANGE));
        if !from.is_finite() || range.is_nan() {
            return None;
        }
        let view = self.view();
        let (ray, ground) = view.ray_to_terrain(from, direction * range, 1.0);
        let range = range * ground.unwrap_or(1.0);
        let mut first: Option<Hit> = None;
        let mut test = |slot: usize, sphere: &Sphere| {
            let body = &view.bodies[slot];
            let hit = view.intersect(slot, sphere, &ray, || body.is_present() && Some(body.id) != ignore);
            first = Hit::earlier(hit, first);
            first.map_or(1.0, |first| first.along)
        };
        // The caches know nothing of what has been moved or added since they were made.
        let Space { strays, spheres, ship_slots, ships, .. } = self.space_for_rays();
        ships.bvh.along(self.vectors, Path::line(ray.start, ray.travel), &mut |slot| {
            let is_stale = slot as usize >= *ship_slots || strays.binary_search(&slot).is_ok();
            if is_stale { 1.0 } else { test(slot as usize, &spheres[slot as usize]) }
        });
        for slot in strays.iter().map(|&slot| slot as usize).chain(*ship_slots..view.bodies.len()) {
            test(slot, &Sphere::of_ship(&view.bodies[slot], view.catalog));
        }
        first.map(|Hit { object, along, normal, part, .. }| {
            let body = &view.bodies[object as usize];
            RayHit {
                ship: body.id,
                part,
                distance: along * range,
                at: from + ray.travel * along,
                normal: body.pose.rotation * normal,
            }
        })
    }
}
