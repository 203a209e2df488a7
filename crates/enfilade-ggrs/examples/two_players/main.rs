//! Two players join `skirmish` on opposite sides, over UDP with rollback. A script stands in for their hands.
//!
//! Run these in two terminals. Both print the same hash at the end.
//!
//! ```sh
//! cargo run --release -p enfilade-ggrs --example two_players -- 0 127.0.0.1:7000 127.0.0.1:7001
//! cargo run --release -p enfilade-ggrs --example two_players -- 1 127.0.0.1:7001 127.0.0.1:7000
//! ```

mod game;

use std::net::{SocketAddr, UdpSocket};

use clap::Parser;

/// Plays one side of a two-player battle.
#[derive(Parser)]
struct Arguments {
    /// Which player this is
    #[arg(value_parser = clap::value_parser!(u8).range(0..=1))]
    player: u8,
    /// The address to listen on
    own: SocketAddr,
    /// The other player's
    peer: SocketAddr,
    /// How many ticks to play, at 60 a second
    #[arg(long, default_value_t = 1800)]
    ticks: u64,
}

fn main() -> game::Result<()> {
    let Arguments { player, own, peer, ticks } = Arguments::parse();
    let ending = game::play(player.into(), UdpSocket::bind(own)?, peer, ticks)?;
    println!("hash {:016x} at tick {ticks}, after {} ticks were run again", ending.hash, ending.reruns);
    Ok(())
}
