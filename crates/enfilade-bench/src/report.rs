//! What a scene measured, as JSON and as a row of a table.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::peers::RAPIER;
use crate::timing::{Cost, mean_ns, median_ns};

/// Times are nanoseconds for one tick, and medians unless they say otherwise.
#[derive(Serialize)]
pub struct Report {
    pub scene: &'static str,
    pub engine_ns: u64,
    pub peers: BTreeMap<&'static str, u64>,
    /// `None` if no peer ran.
    pub hits_agree: Option<bool>,
    pub hits_compared: Option<usize>,
    /// The way of using each peer that proved fastest.
    pub peer_methods: BTreeMap<&'static str, &'static str>,
    /// This shows work that is done only every few ticks, which a median hides.
    pub engine_mean_ns: u64,
    /// With every phase, measured or not.
    pub whole_tick_ns: u64,
    pub ships: usize,
    /// Shots in flight, beams cast each tick, turrets, or ships in transit.
    pub count: usize,
    pub hits_a_tick: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubling: Option<Doubling>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transits: Option<Transits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fight: Option<Fight>,
    /// How many times as long it takes as plain shots do, among each scene's ships.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub times_plain: BTreeMap<&'static str, f64>,
}

/// How a live fight went.
#[derive(Serialize)]
pub struct Fight {
    pub phase_mean_ns: Vec<(String, u64)>,
    pub most_shots: usize,
    pub mean_shots: usize,
    pub survivors: usize,
    pub worst_ns: u64,
}

/// What ships in transit are measured against.
#[derive(Serialize)]
pub struct Transits {
    /// The same ships flying under their pilots.
    pub flying_mean_ns: u64,
    /// The slowest tick in transit.
    pub worst_ns: u64,
    pub arrivals: usize,
}

/// How many times as long a scene takes as one of half its size, by their means.
#[derive(Serialize)]
pub struct Doubling {
    pub turret_phase: f64,
    pub whole_tick: f64,
}

impl Report {
    pub fn new(scene: &'static str, ships: usize, count: usize, costs: &[Cost], hits: usize) -> Self {
        Self {
            scene,
            engine_ns: median_ns(costs.iter().map(|cost| cost.measured)),
            peers: BTreeMap::new(),
            hits_agree: None,
            hits_compared: None,
            peer_methods: BTreeMap::new(),
            engine_mean_ns: mean_ns(costs.iter().map(|cost| cost.measured)),
            whole_tick_ns: median_ns(costs.iter().map(|cost| cost.whole)),
            ships,
            count,
            hits_a_tick: hits as f64 / costs.len() as f64,
            doubling: None,
            transits: None,
            fight: None,
            times_plain: BTreeMap::new(),
        }
    }
}

pub fn heading() -> String {
    let columns = ["Count", "Hits/tick", "Engine", "(mean)", "(tick)"].map(|title| format!("{title:>10}")).concat();
    let units = "Median nanoseconds a tick for each shot, beam, turret or ship, on one thread; × is a peer's over the engine's.";
    format!("{units}\n\n{:<9}{columns}", "Scene")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = |nanoseconds: u64| nanoseconds as f64 / self.count as f64;
        write!(f, "{:<9}{:>10}{:>10.1}", self.scene, self.count, self.hits_a_tick)?;
        for nanoseconds in [self.engine_ns, self.engine_mean_ns, self.whole_tick_ns] {
            write!(f, "{:>10.2}", each(nanoseconds))?;
        }
        let mut peers: Vec<_> = self.peers.iter().collect();
        peers.sort_by_key(|&(&peer, _)| peer != RAPIER);
        for (peer, &nanoseconds) in peers {
            write!(f, "   {peer} {:>4.0} {:>5.1}×", each(nanoseconds), nanoseconds as f64 / self.engine_ns as f64)?;
        }
        if let Some((agree, hits)) = self.hits_agree.zip(self.hits_compared) {
            write!(f, "   {hits} hits {}", if agree { "agree" } else { "DO NOT AGREE" })?;
        }
        if let Some(Doubling { turret_phase, whole_tick }) = self.doubling {
            write!(f, "   doubling costs {turret_phase:.2}× in the turrets' phase and {whole_tick:.2}× in all")?;
        }
        if let Some(Transits { flying_mean_ns, worst_ns, arrivals }) = self.transits {
            let (cost, worst) = (self.engine_mean_ns as f64 / flying_mean_ns as f64, worst_ns as f64 / 1e6);
            write!(f, "   costs {cost:.2}× what flying does; {arrivals} arrivals; worst tick {worst:.1} ms")?;
        }
        for (scene, times) in &self.times_plain {
            write!(f, "   {times:.1}× plain in {scene}")?;
        }
        if let Some(Fight { phase_mean_ns, most_shots, mean_shots, survivors, worst_ns }) = &self.fight {
            write!(f, "\n{:9}{mean_shots} shots, and {most_shots} at most; {survivors} survivors; ", "")?;
            write!(f, "worst tick {:.1} ms\n{:8}", *worst_ns as f64 / 1e6, "")?;
            phase_mean_ns.iter().try_for_each(|(phase, mean)| write!(f, " {phase} {:.0}", each(*mean)))?;
        }
        Ok(())
    }
}
