//! Commands as OSC messages over UDP. Anyone may have sent one, so it can name no file, write none, and not quit.

use std::net::{SocketAddr, UdpSocket};

use anyhow::{Context, Result, bail, ensure};
use lieska::controller::{Action, Command};
use lieska::{Kind, Preset, SETTINGS};
use rosc::{OscMessage, OscPacket, OscType};

use super::inbox::{Mailer, Post};

/// It also bounds how deep bundles can nest, and so the decoder's stack.
const MAX_PACKET_BYTES: usize = 8 << 10;

/// Returns the address that it got.
pub fn listen(address: SocketAddr, mailer: Mailer) -> Result<SocketAddr> {
    let socket = UdpSocket::bind(address).with_context(|| format!("--osc cannot listen on {address}"))?;
    let address = socket.local_addr()?;
    std::thread::spawn(move || {
        let mut packet = vec![0; 1 << 16];
        loop {
            // An error here is about one packet, and the next may be fine.
            let Ok(length) = socket.recv(&mut packet) else { continue };
            let complaint = |cause: anyhow::Error| Post::Complaint(format!("OSC: {cause:#}"));
            match messages(&packet[..length]) {
                Ok(messages) => messages
                    .iter()
                    .filter_map(|one| post(one).transpose())
                    .for_each(|post| mailer.send(post.unwrap_or_else(complaint))),
                Err(cause) => mailer.send(complaint(cause)),
            }
        }
    });
    Ok(address)
}

/// Those of a bundle come in its order, and at once, whatever its time tag says.
fn messages(bytes: &[u8]) -> Result<Vec<OscMessage>> {
    ensure!(bytes.len() <= MAX_PACKET_BYTES, "a packet is larger than the limit of {MAX_PACKET_BYTES} bytes");
    let (mut packets, mut messages) =
        (vec![rosc::decoder::decode_udp(bytes).ok().context("a packet is not OSC")?.1], Vec::new());
    while let Some(packet) = packets.pop() {
        match packet {
            OscPacket::Message(message) => messages.push(message),
            OscPacket::Bundle(bundle) => packets.extend(bundle.content.into_iter().rev()),
        }
    }
    Ok(messages)
}

/// `None` for a button that is let go.
fn post(OscMessage { addr, args }: &OscMessage) -> Result<Option<Post>> {
    let path = addr.strip_prefix("/lieska/").with_context(|| format!("`{addr:.100}` does not start with /lieska/"))?;
    let values = args.iter().map(as_text).collect::<Option<Vec<String>>>();
    let values = values.with_context(|| format!("{addr:.100} takes numbers, strings, true or false"))?;
    let is_button = Command::is_action(path) || ["preset/", "reset/"].iter().any(|verb| path.starts_with(verb));
    let words = path.replace('/', " ");
    let line = match &values[..] {
        [pressed] if is_button && ["0", "false"].contains(&&**pressed) => return Ok(None),
        [_] if is_button => words,
        _ => format!("{words} {}", values.join(" ")),
    };
    Ok(Some(match line.parse()? {
        Command::Preset(name) => Post::KnownPreset(name),
        Command::Set(key, value) if names_a_file(&key, value.as_str().unwrap_or_default()) => {
            bail!("{key} can be given a built-in, and never a file")
        }
        command @ Command::Shell(Action::ToggleFullscreen) => Post::Command(command),
        Command::Open(_) | Command::Shell(_) => bail!("{addr:.100} is only for --stdin and the keys"),
        command => Post::Command(command),
    }))
}

fn as_text(value: &OscType) -> Option<String> {
    Some(match value {
        OscType::Int(number) => number.to_string(),
        OscType::Long(number) => number.to_string(),
        OscType::Float(number) => number.to_string(),
        OscType::Double(number) => number.to_string(),
        OscType::Bool(is_on) => is_on.to_string(),
        OscType::String(text) => text.clone(),
        OscType::Inf => "1".into(),
        OscType::Color(colour) => format!("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue),
        _ => return None,
    })
}

fn names_a_file(key: &str, value: &str) -> bool {
    let can_be_one = SETTINGS.iter().any(|setting| setting.key() == key && matches!(setting.kind, Kind::Source(_)));
    let mut preset = Preset::newest();
    // Separators first: on Windows, even looking for `\\host\share` would call that host.
    can_be_one && (value.contains(['/', '\\', ':']) || (preset.set(key, value).is_ok() && !preset.files().is_empty()))
}
