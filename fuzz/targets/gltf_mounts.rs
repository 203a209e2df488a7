//! The input is a glTF model, which two ships fight with.
#![no_main]

const STOCK: &str = "
    weapons.laser = { speed = 400, lifetime = 1, fire_rate = 30, damage = 9 }
    weapons.dart = { kind = 'missile', speed = 400, lifetime = 9, fire_rate = 9, damage = 9 }
    models.pod.parts = [{ shapes = [{ box = [1, 1, 1] }], attachments = [{ weapon = 'laser' }] }]";
const SCENARIO: &str = "format = 1
    ships.a.model = { file = 'a.gltf', length = 20 }
    spawn = [{ ship = 'a', team = 'red' }, { ship = 'a', team = 'blue', at = [0, 0, -40], facing = [0, 0, 1] }]";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match enfilade_fuzz::bundle(STOCK, SCENARIO, &[("a.gltf", bytes)]).load() {
        Ok(scenario) => {
            let mut world = scenario.start().world;
            for _ in 0..8 {
                world.tick();
            }
            assert!(world.ships().all(|ship| ship.pose.position.is_finite()));
        }
        Err(problems) => assert!(!problems.to_string().is_empty()),
    }
});
