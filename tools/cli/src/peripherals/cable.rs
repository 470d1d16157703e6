//! The RS-232C cable, to a serial device of the host's or to a TCP connection on loopback.
//!
//! Threads do the waiting, so a far end that neither reads nor writes never holds the machine up.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serial2::{CharSize, SerialPort, Settings, StopBits};
use x68kit_hardware::{LineFormat, Parity};
use x68kit_player::Pacer;

use crate::console;

/// How much is read ahead of the guest. The rest waits at the far end.
const READ_AHEAD: usize = 1 << 16;
/// The machine is given this part of a second's bytes at a time, which outlasts a frame.
const BATCHES_A_SECOND: u32 = 40;
/// Windows takes two seconds to report that a connection is refused.
const CONNECTING_TIMEOUT: Duration = Duration::from_millis(200);
const CLOSING_TIMEOUT: Duration = Duration::from_secs(5);
/// The SCC's clock gives these only roughly, and hosts want them exactly.
const NOMINAL_RATES: [u32; 10] = [75, 150, 300, 600, 1200, 2400, 4800, 9600, 19_200, 38_400];

/// A far end.
trait Line: Read + Write + Send + Sized + 'static {
    fn try_clone(&self) -> io::Result<Self>;

    fn set_format(&mut self, _: LineFormat) -> io::Result<()> {
        Ok(())
    }
}

impl Line for TcpStream {
    fn try_clone(&self) -> io::Result<Self> {
        Self::try_clone(self)
    }
}

impl Line for SerialPort {
    fn try_clone(&self) -> io::Result<Self> {
        Self::try_clone(self)
    }

    fn set_format(&mut self, format: LineFormat) -> io::Result<()> {
        let nominal =
            NOMINAL_RATES.into_iter().find(|rate| rate.abs_diff(format.baud) <= rate / 32);
        let mut settings = self.get_configuration()?;
        settings.set_baud_rate(nominal.unwrap_or(format.baud))?;
        settings.set_char_size(CharSize::try_from(format.data_bits).map_err(io::Error::other)?);
        settings.set_stop_bits(if format.stop_half_bits > 2 {
            StopBits::Two
        } else {
            StopBits::One
        });
        settings.set_parity(match format.parity {
            None => serial2::Parity::None,
            Some(Parity::Odd) => serial2::Parity::Odd,
            Some(Parity::Even) => serial2::Parity::Even,
        });
        self.set_configuration(&settings)
    }
}

enum Outgoing {
    Format(LineFormat),
    Bytes(Vec<u8>),
}

pub(crate) struct Cable {
    outgoing: Sender<Outgoing>,
    incoming: Receiver<u8>,
    /// It is disconnected when all has been written.
    is_writing: Receiver<()>,
    format: Option<LineFormat>,
    epoch: Instant,
    pacer: Option<Pacer>,
}

impl Cable {
    /// A number is a TCP port, and anything else a device.
    pub(super) fn open(name: &Path) -> anyhow::Result<Self> {
        let digits = name.to_str().filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        let cable = match digits {
            Some(port) => port.parse().context("a port is from 0 to 65535").and_then(Self::to_port),
            None => Self::to_device(name),
        };
        cable.with_context(|| format!("--serial: cannot connect to {}", name.display()))
    }

    /// Waits for a client, unless a server has the port already: then it is that one's client.
    fn to_port(port: u16) -> anyhow::Result<Self> {
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        // Windows and macOS would let us listen beside a server that has the port on every address.
        let server = TcpStream::connect_timeout(&address, CONNECTING_TIMEOUT);
        let stream = match server.map_err(|_| TcpListener::bind(address)) {
            Ok(stream) => connected(stream)?,
            Err(Err(error)) if error.kind() == ErrorKind::AddrInUse => {
                connected(TcpStream::connect(address)?)?
            }
            Err(listener) => {
                let listener = listener?;
                console::warn(&format!(
                    "the serial port waits for a connection on {}",
                    listener.local_addr()?
                ));
                listener.accept()?.0
            }
        };
        stream.set_nodelay(true)?;
        Ok(Self::start(stream)?)
    }

    fn to_device(path: &Path) -> anyhow::Result<Self> {
        ensure!(
            !path.is_file(),
            "it is a file, not a serial device; --serial-log writes to a file"
        );
        let mut port = SerialPort::open(path, |mut settings: Settings| {
            settings.set_raw();
            Ok(settings)
        })?;
        port.set_write_timeout(Duration::from_hours(24))?;
        Ok(Self::start(port)?)
    }

    fn start(line: impl Line) -> io::Result<Self> {
        let (outgoing, to_write) = mpsc::channel();
        let (have_read, incoming) = mpsc::sync_channel(READ_AHEAD);
        let (writing, is_writing) = mpsc::channel();
        let reader = line.try_clone()?;
        thread::spawn(move || read(reader, &have_read));
        thread::spawn(move || {
            if let Err(error) = write(line, &to_write) {
                log::warn!("what the serial port sends from here on is lost: {error}");
            }
            drop(writing);
        });
        Ok(Self {
            outgoing,
            incoming,
            is_writing,
            format: None,
            epoch: Instant::now(),
            pacer: None,
        })
    }

    /// The writer has reported why it takes no more, if so.
    pub(super) fn send(&mut self, format: Option<LineFormat>, bytes: Vec<u8>) {
        if let Some(format) = format.filter(|&format| self.format.replace(format) != Some(format)) {
            let _ = self.outgoing.send(Outgoing::Format(format));
        }
        if !bytes.is_empty() {
            let _ = self.outgoing.send(Outgoing::Bytes(bytes));
        }
    }

    /// As much as keeps the line busy for a frame, where `backlog` bytes still wait. More would only
    /// delay the answer to a guest that asks for a pause.
    pub(super) fn receive(&self, backlog: usize) -> impl Iterator<Item = u8> {
        let batch = self.format.map_or(0, |format| format.baud / 10 / BATCHES_A_SECOND + 1);
        self.incoming.try_iter().take((batch as usize).saturating_sub(backlog))
    }

    pub(super) fn wait_for(&mut self, uptime: Duration) {
        let now = self.epoch.elapsed();
        let pacer = self.pacer.get_or_insert_with(|| Pacer::new(now, uptime, 1));
        thread::sleep(pacer.due(now, uptime).saturating_sub(now));
    }

    pub(super) fn close(self) {
        drop(self.outgoing);
        if self.is_writing.recv_timeout(CLOSING_TIMEOUT) == Err(RecvTimeoutError::Timeout) {
            log::warn!("the far end of the serial cable has not taken all that it was sent");
        }
    }
}

fn connected(stream: TcpStream) -> io::Result<TcpStream> {
    console::warn(&format!("the serial port is connected to {}", stream.peer_addr()?));
    Ok(stream)
}

fn read(mut line: impl Line, have_read: &SyncSender<u8>) {
    let mut buffer = [0; 256];
    loop {
        match line.read(&mut buffer) {
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
            Ok(length @ 1..)
                if buffer[..length].iter().all(|&byte| have_read.send(byte).is_ok()) => {}
            _ => return,
        }
    }
}

fn write(mut line: impl Line, to_write: &Receiver<Outgoing>) -> io::Result<()> {
    for item in to_write {
        match item {
            Outgoing::Bytes(bytes) => line.write_all(&bytes)?,
            Outgoing::Format(format) => {
                if let Err(error) = line.set_format(format) {
                    log::warn!("the serial device does not take the guest's line format: {error}");
                }
            }
        }
    }
    Ok(())
}
