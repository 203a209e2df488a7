//! What a viewer chooses to show.

/// How much to show. None of it changes a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The classic looks: only the player's latest two shots and the latest two of the rest cast light, flashes cast
    /// none, turrets' guns have no flash, and distant things shrink and vanish.
    pub original: bool,
    /// The most lights. The nearest are kept. Default: 32.
    pub light_budget: usize,
    /// The most particles of fire, smoke and wakes. Default: 24,000.
    pub particle_budget: usize,
    /// The most sounds at once. The loudest are kept. Default: 24.
    pub voice_budget: usize,
    /// The rings and segments of gates' and warps' tunnels. Default: high.
    pub tunnel_detail: TunnelDetail,
    /// Tunnels have their colours and highlights. Without, they run from white to black. Default: yes.
    pub highlights: bool,
    /// A ride between gates and a collapse flash the whole picture. Default: yes.
    pub screen_flashes: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            original: false,
            light_budget: 32,
            particle_budget: 24_000,
            voice_budget: 24,
            tunnel_detail: TunnelDetail::High,
            highlights: true,
            screen_flashes: true,
        }
    }
}

/// How many rings and segments a tunnel has, before the standard looks divide each into four.
///
/// One with fewer rings is shorter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TunnelDetail {
    /// 9 segments by 6 bands.
    Low,
    /// 12 by 8.
    Medium,
    /// 16 by 12, and it sways.
    #[default]
    High,
}
