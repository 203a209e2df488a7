use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{Command, EventKind, Order};
use bevy_enfilade::{enfilade_content::Content, prelude::*};

use super::game::{Class, FleesTo, Speeder};

pub fn plugin(app: &mut App) {
    let content = Content::parse(include_str!("pack.toml"), "pack.toml").expect("the pack is sound");
    app.add_plugins(EnfiladePlugins).insert_resource(Battle::empty(content, 1));
    app.configure_sets(FixedPostUpdate, EnfiladeSystems::Prepare.after(PhysicsSystems::Writeback));
    app.register_required_components::<Camera3d, BattleCamera>().add_systems(FixedUpdate, (enlist, fire, jump));
    app.add_systems(FixedPostUpdate, react.after(EnfiladeSystems::Publish));
}

fn enlist(mut commands: Commands, new: Query<(Entity, &Class, Has<RigidBody>), Added<Class>>) {
    for (entity, &Class(kind, team), is_body) in &new {
        let own = (HostDriven::default(), HullFromMeshes, Pilot::default(), DespawnWithShip);
        commands.entity(entity).insert(Enlist::new(kind, team)).insert_if(own, || is_body);
    }
}

fn fire(mut speeders: Query<(&Speeder, &mut Pilot)>) {
    speeders.iter_mut().for_each(|(speeder, mut pilot)| pilot.fire = speeder.has_shot);
}

fn jump(mut battle: ResMut<Battle>, fleeing: Single<(&Ship, &FleesTo), Added<FleesTo>>, gates: Query<&Ship>) -> Result {
    let (&Ship(ship), &FleesTo(gate)) = *fleeing;
    Ok(battle.command(ship, Command::Order(Order::JumpOut(gates.get(gate)?.0)))?)
}

fn react(mut commands: Commands, mut events: MessageReader<BattleEvent>) {
    for event in events.read() {
        match event.kind {
            EventKind::Pushed { contact, gain } => {
                let mut body = commands.entity(Entity::from_bits(contact.tag));
                body.entry::<LinearVelocity>().and_modify(move |mut velocity| velocity.0 += gain.as_vec3());
            }
            EventKind::TakenOver { tag, .. } => _ = commands.entity(Entity::from_bits(tag)).insert(RigidBodyDisabled),
            EventKind::HandedBack { tag, velocity, .. } => {
                let mut body = commands.entity(Entity::from_bits(tag));
                body.remove::<RigidBodyDisabled>().insert(LinearVelocity(velocity.as_vec3()));
            }
            _ => {}
        }
    }
}
