//! The choices of what is drawn.

use bevy::prelude::*;

/// How much is drawn. None of it changes the battle, and it can be changed at any time.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct DrawSettings {
    /// The looks of the games that the engine's rules come from, without their improvements.
    pub original: bool,
    /// The most shots, flashes and explosions that cast light. The nearest are kept. Default: 32.
    pub lights: usize,
    /// The most particles alive at once.
    pub particles: usize,
    /// The most ships that are drawn whole. Those largest on screen are kept, and the rest are specks. Default: 300.
    pub hulls: usize,
    /// The sun casts shadows. Default: yes.
    pub shadows: bool,
    /// The rings and segments of gates' and warps' tunnels. Default: high.
    pub tunnel_detail: enfilade_looks::TunnelDetail,
    /// A ride between gates and a collapse flash the whole picture. Default: yes.
    pub screen_flashes: bool,
}

impl DrawSettings {
    /// The looks' options that follow from these.
    pub fn options(&self) -> enfilade_looks::Options {
        enfilade_looks::Options {
            original: self.original,
            light_budget: self.lights,
            particle_budget: self.particles,
            tunnel_detail: self.tunnel_detail,
            screen_flashes: self.screen_flashes,
            ..default()
        }
    }
}

impl Default for DrawSettings {
    fn default() -> Self {
        let looks = enfilade_looks::Options::default();
        Self {
            original: false,
            lights: looks.light_budget,
            particles: looks.particle_budget,
            hulls: 300,
            shadows: true,
            tunnel_detail: looks.tunnel_detail,
            screen_flashes: looks.screen_flashes,
        }
    }
}
