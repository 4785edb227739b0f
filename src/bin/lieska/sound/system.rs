//! Sound devices by PulseAudio's protocol, which PipeWire speaks too.

use std::ffi::{CStr, CString};
use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result, bail};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, ChannelMap, Command, CommandReply, SampleFormat, SampleSpec};

use super::device::{Device, PATIENCE, RATE};

const BYTES_PER_MILLISECOND: u32 = 4 * RATE / 1000;

pub fn devices() -> Result<Vec<Device>> {
    let mut server = Server::connect()?;
    let text = |text: &CStr| text.to_string_lossy().into_owned();
    let usual: protocol::ServerInfo = server.ask(Command::GetServerInfo)?;
    let sources: protocol::SourceInfoList = server.ask(Command::GetSourceInfoList)?;
    let monitor = sources
        .iter()
        .find(|one| one.monitor_of_sink_name.is_some() && one.monitor_of_sink_name == usual.default_sink_name);
    let device = |source: &protocol::SourceInfo| Device {
        name: text(&source.name),
        about: source.description.as_deref().map(text).unwrap_or_default(),
        id: text(&source.name),
    };
    Ok(Device::listed(
        monitor.map(|source| text(&source.name)),
        usual.default_source_name.as_deref().map(text),
        sources.iter().map(device),
    ))
}

/// Mono samples from a device.
pub struct Input {
    server: Server,
    pub rate: u32,
}

impl Input {
    pub fn open(device: &Device) -> Result<Self> {
        let mut server = Server::connect()?;
        let _: protocol::CreateRecordStreamReply =
            server.ask(Command::CreateRecordStream(protocol::RecordStreamParams {
                source_name: Some(CString::new(&*device.id)?),
                sample_spec: floats(1),
                channel_map: ChannelMap::mono(),
                buffer_attr: BufferAttr { fragment_size: 10 * BYTES_PER_MILLISECOND, ..Default::default() },
                // If the device went, the server would otherwise hand us another, such as the microphone.
                flags: StreamFlags { adjust_latency: true, no_move: true, ..Default::default() },
                ..Default::default()
            }))?;
        Ok(Self { server, rate: RATE })
    }

    /// Waits for the next few.
    pub fn read(&mut self) -> Result<Vec<f32>> {
        Ok(self.server.receive()?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }
}

/// Stereo samples to the default speaker.
pub struct Output {
    server: Server,
    channel: u32,
}

impl Output {
    pub fn open() -> Result<Self> {
        let mut server = Server::connect()?;
        let stream: protocol::CreatePlaybackStreamReply =
            server.ask(Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
                sample_spec: floats(2),
                channel_map: ChannelMap::stereo(),
                buffer_attr: BufferAttr { target_length: 2 * 70 * BYTES_PER_MILLISECOND, ..Default::default() },
                flags: StreamFlags { adjust_latency: true, ..Default::default() },
                ..Default::default()
            }))?;
        server.room = stream.requested_bytes.into();
        Ok(Self { server, channel: stream.channel })
    }

    /// Waits until there is room for them.
    pub fn write(&mut self, samples: &[f32]) -> Result<()> {
        while self.server.room <= 0 {
            self.server.receive()?;
        }
        let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        self.server.room -= bytes.len() as i64;
        Ok(protocol::write_memblock(self.server.socket.get_mut(), self.channel, &bytes, 0)?)
    }
}

/// A connection for at most one stream, which ends with it.
struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
    /// The bytes that it has asked for.
    room: i64,
}

impl Server {
    fn connect() -> Result<Self> {
        const ABSENT: &str = "neither PulseAudio nor PipeWire is running";
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().context(ABSENT)?).context(ABSENT)?;
        // An idle device can take two seconds to wake.
        socket.set_read_timeout(Some(3 * PATIENCE))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION, room: 0 };
        let cookie =
            pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok()).unwrap_or(vec![0; 256]);
        let greeting =
            protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        server.version = server.ask::<protocol::AuthReply>(Command::Auth(greeting))?.version.min(server.version);
        let mut about = protocol::Props::new();
        about.set(protocol::Prop::ApplicationName, c"Lieska");
        server.ask::<protocol::SetClientNameReply>(Command::SetClientName(about))?;
        Ok(server)
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// The samples in the next packet. One that holds a command has none.
    fn receive(&mut self) -> Result<Vec<u8>> {
        let (packet, mut bytes) = (protocol::read_descriptor(&mut self.socket)?, Vec::new());
        (&mut self.socket).take(packet.length.into()).read_to_end(&mut bytes)?;
        if packet.channel != u32::MAX {
            return Ok(bytes);
        }
        match Command::read_tag_prefixed(&mut &bytes[..], self.version) {
            Ok((_, Command::Request(request))) => self.room += i64::from(request.length),
            Ok((_, Command::RecordStreamKilled(_) | Command::PlaybackStreamKilled(_))) => bail!("the device is gone"),
            _ => {}
        }
        Ok(Vec::new())
    }
}

fn floats(channels: u8) -> SampleSpec {
    SampleSpec { format: SampleFormat::Float32Le, channels, sample_rate: RATE }
}
