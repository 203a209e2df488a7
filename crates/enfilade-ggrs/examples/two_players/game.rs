//! One peer's side of the game.

use std::net::{SocketAddr, UdpSocket};
use std::thread::sleep;
use std::time::{Duration, Instant};

use enfilade::{Command, Controls, EventKind, Input, Order, ShipId, World};
use enfilade_content::{Options, Scenario};
use enfilade_ggrs::ggrs::{
    DesyncDetection, GgrsEvent, Message, NonBlockingSocket, PlayerType, SessionBuilder, SessionState,
};
use enfilade_ggrs::{Config, Match};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// How long to wait for the other player to start, or to be heard from again.
const PATIENCE: Duration = Duration::from_secs(60);
/// Ticks for which a player who is done stays, so that the other is sure to have all of their inputs.
const FAREWELL: u32 = 60;

pub struct Ending {
    pub hash: u64,
    pub reruns: u64,
}

/// The battle, with the first and the last of its ships in the players' hands.
pub fn start() -> Result<(World, [ShipId; 2])> {
    let scenario = Scenario::load("skirmish", &Options::default())?;
    let (mut world, ships) = (scenario.start().world, scenario.ships());
    let players = [ships[0].id, ships[ships.len() - 1].id];
    for ship in players {
        world.command(ship, Command::ReplaceOrders(Order::Manual))?;
    }
    Ok((world, players))
}

/// What a gamepad would give. It changes every few ticks, so the other peer often guesses wrong.
pub fn hands(player: usize, tick: u64) -> Input {
    let beat = tick / 5 + player as u64;
    let yaw = (beat % 7) as f32 / 6.0 - 0.5;
    Controls { yaw, throttle: 1.0, fire: !beat.is_multiple_of(3), ..Controls::default() }.into()
}

/// Plays until both players' inputs are known for this many ticks.
pub fn play(player: usize, socket: UdpSocket, peer: SocketAddr, ticks: u64) -> Result<Ending> {
    socket.set_nonblocking(true)?;
    let mut session = SessionBuilder::<Config>::new()
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(peer), 1 - player)?
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(PATIENCE)
        .start_p2p_session(Socket(socket))?;
    let (world, players) = start()?;
    let mut game = Match::new(world, players);
    let (began, mut hash, mut ticks_run, mut farewell) = (Instant::now(), 0, 0, FAREWELL);

    while farewell > 0 {
        // The peer that is ahead slows down a little.
        sleep(if session.frames_ahead() > 0 { TICK * 11 / 10 } else { TICK });
        session.poll_remote_clients();
        for event in session.events() {
            if let GgrsEvent::DesyncDetected { .. } | GgrsEvent::Disconnected { .. } = event {
                return Err(format!("{event:?}").into());
            }
        }
        if session.current_state() != SessionState::Running {
            if began.elapsed() > PATIENCE {
                return Err(format!("nobody answered at {peer}").into());
            }
            continue;
        }
        farewell -= u32::from(i64::from(session.confirmed_frame()) >= ticks as i64);
        session.add_local_input(player, hands(player, game.world().ticks()))?;
        let news = game.run_with(session.advance_frame()?, |world| {
            ticks_run += 1;
            if world.ticks() == ticks {
                hash = world.hash();
            }
        });
        for event in news {
            if let EventKind::Destroyed { ship, .. } = event.kind {
                println!("{:6.2} s: ship {} is destroyed", event.time, ship.slot());
            }
        }
    }
    Ok(Ending { hash, reruns: ticks_run - game.world().ticks() })
}

/// GGRS's own socket listens on every interface, and this one only where it was told to.
struct Socket(UdpSocket);

impl NonBlockingSocket<SocketAddr> for Socket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        // GGRS sends again whatever is lost.
        let _ = postcard::to_stdvec(message).map(|bytes| self.0.send_to(&bytes, address));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut bytes, mut messages) = ([0; 4096], Vec::new());
        while let Ok((length, from)) = self.0.recv_from(&mut bytes) {
            messages.extend(postcard::from_bytes(&bytes[..length]).map(|message| (from, message)));
        }
        messages
    }
}
