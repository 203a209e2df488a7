use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{Command, EventKind, EventKind::HandedBack, EventKind::Pushed, Order};
use bevy_enfilade::{EnfiladeSystems::*, enfilade_content::Content, prelude::*};

use super::game::{Class, FleesTo, Speeder};

pub fn plugin(app: &mut App) {
    let content = Content::parse(include_str!("pack.toml"), "pack.toml").expect("the pack is sound");
    app.add_plugins(EnfiladePlugins).insert_resource(Battle::empty(content, 1));
    app.configure_sets(FixedPostUpdate, Prepare.after(PhysicsSystems::Writeback));
    app.add_systems(FixedUpdate, (watch, enlist, fire, jump)).add_systems(FixedPostUpdate, react.after(Publish));
}

fn watch(mut commands: Commands, camera: Single<Entity, Added<Camera3d>>) {
    commands.entity(*camera).insert(BattleCamera::default());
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

fn react(mut commands: Commands, mut events: MessageReader<BattleEvent>, mut bodies: Query<&mut LinearVelocity>) {
    let entity = Entity::from_bits;
    for event in events.read() {
        match event.kind {
            Pushed { contact, gain } => _ = bodies.get_mut(entity(contact.tag)).map(|mut own| own.0 += gain.as_vec3()),
            EventKind::TakenOver { tag, .. } => _ = commands.entity(entity(tag)).insert(RigidBodyDisabled),
            HandedBack { tag, velocity, .. } => {
                commands.entity(entity(tag)).remove::<RigidBodyDisabled>().insert(LinearVelocity(velocity.as_vec3()));
            }
            _ => {}
        }
    }
}
