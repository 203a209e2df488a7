//! The whole integration. Each ship's tag is its index among the game's crafts.

use enfilade::{Command, Controls, EventKind, Order, Pose, Rules, ShipId, ShipTypeId, Spawn, Systems, World, math};
use enfilade_content::Content;

use crate::{Craft, DVec3};

pub struct Combat(World, Vec<ShipId>);

impl Combat {
    pub fn new(crafts: &[Craft]) -> enfilade::Result<Self> {
        let (mut world, mut ships) = (World::new(Content::stock().catalog, Rules::standard(), 1)?, Vec::new());
        let systems = Systems { flight: false, collisions: false, damage: true };
        for (craft, tag) in crafts.iter().zip(0..) {
            let spawn = Spawn::new(ShipTypeId::of(craft.class), world.team(craft.faction)?, craft.position);
            ships.push(world.spawn(Spawn { systems, tag, order: Order::Manual, ..spawn })?);
        }
        Ok(Self(world, ships))
    }

    pub fn jump(&mut self, craft: usize, far_gate: usize) -> enfilade::Result<()> {
        self.0.command(self.1[craft], Command::Order(Order::JumpOut(self.1[far_gate])))
    }

    pub fn tick(&mut self, crafts: &mut [Craft]) {
        for (craft, &ship) in crafts.iter().zip(&self.1).filter(|(craft, _)| !craft.lost) {
            let pose = Pose { position: craft.position, rotation: math::facing(craft.nose, DVec3::Y) };
            self.0.command(ship, Command::Move { pose, velocity: craft.velocity }).expect("the game's poses are sound");
            self.0.apply_input(ship, Controls { fire: craft.firing, ..Controls::default() }.into());
        }
        for event in self.0.tick() {
            match event.kind {
                EventKind::Hit { contact, .. } => crafts[contact.tag as usize].hits_taken += 1,
                EventKind::Pushed { contact, gain } => crafts[contact.tag as usize].velocity += gain,
                EventKind::Destroyed { ship, .. } => crafts[ship.slot()].lost = true,
                EventKind::TakenOver { tag, .. } => crafts[tag as usize].carried = true,
                EventKind::HandedBack { tag, pose, velocity, .. } => {
                    let (position, nose, craft) = (pose.position, pose.forward(), &mut crafts[tag as usize]);
                    *craft = Craft { position, nose, velocity, carried: false, ..*craft };
                }
                _ => {}
            }
        }
    }
}
