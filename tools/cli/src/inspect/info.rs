//! `x68kit info`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use x68kit_formats::{
    Disk, Executable, Format, Member, Placement, Section, Volume, VolumeId, printable, sjis,
};

use super::source::Source;

const EXAMPLES: &str = "\
Examples:
  x68kit info game.x
  x68kit info TOOLS.LZH";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file, a path through an archive such as TOOLS.LZH/wc.x, or a built-in
    file: PathBuf,
}

impl Args {
    pub(crate) fn execute(&self) -> anyhow::Result<ExitCode> {
        let source = Source::read(&self.file)?;
        let Source { name, bytes } = &source;
        let shown = printable::name(name);
        let mut out = BufWriter::new(io::stdout().lock());
        if let Some(kind) = source.kind().filter(|kind| kind.is_disk()) {
            let disks =
                kind.parse_disks(&VolumeId::new(name, &[]), bytes.clone()).context(name.clone())?;
            writeln!(out, "{shown}: {kind}, {} bytes", bytes.len())?;
            for (number, disk) in (1..).zip(&disks) {
                if disks.len() > 1 {
                    writeln!(out, "\ndisk {number}")?;
                }
                describe_disk(&mut out, disk)?;
            }
        } else if let Some((kind, volume)) = source.volume()? {
            writeln!(out, "{shown}: {kind}, {} bytes", bytes.len())?;
            list_volume(&mut out, &volume)?;
        } else {
            let program = source.program()?;
            let format = Format::detect(name.as_bytes(), bytes)?;
            writeln!(out, "{shown}: {format} program, {} bytes", bytes.len())?;
            describe_program(&mut out, &program)?;
            list_symbols(&mut out, &program)?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

fn describe_program(out: &mut impl Write, program: &Executable) -> io::Result<()> {
    let placement = match program.placement {
        Placement::Normal => "anywhere",
        Placement::Smallest => "in the smallest block that fits",
        Placement::Top => "at the top of memory",
        Placement::Fixed => "only at its base",
    };
    writeln!(out, "base         ${:06x}", program.base)?;
    writeln!(out, "entry        ${:06x}", program.entry)?;
    writeln!(out, "loads        {placement}")?;
    writeln!(out, "HUPAIR       {}", if program.is_hupair() { "yes" } else { "no" })?;
    writeln!(out, "relocations  {}", program.relocations.len())?;
    writeln!(out, "symbols      {}", program.symbols.len())?;

    writeln!(out, "\nsection  address      bytes")?;
    let mut address = program.base;
    let (text, data) = (program.text.len() as u32, program.data.len() as u32);
    for (name, size) in [("text", text), ("data", data), ("bss", program.bss_size)] {
        writeln!(out, "{name:8} ${address:06x} {size:10}")?;
        address += size;
    }
    Ok(())
}

fn list_symbols(out: &mut impl Write, program: &Executable) -> io::Result<()> {
    if !program.symbols.is_empty() {
        writeln!(out, "\nsection  address    symbol")?;
    }
    for symbol in program.symbols.iter() {
        let section = match symbol.section {
            Section::Text => "text",
            Section::Data => "data",
            Section::Bss => "bss",
            Section::Stack => "stack",
            Section::Absolute => "absolute",
        };
        let address = format!("${:06x}", symbol.address);
        writeln!(out, "{section:8} {address:10} {}", symbol.demangled())?;
    }
    Ok(())
}

fn describe_disk(out: &mut impl Write, disk: &Disk) -> io::Result<()> {
    if disk.kind().is_floppy() {
        let tracks =
            (0..Disk::MAX_TRACKS).map(|number| disk.track(number)).filter(|it| !it.is_empty());
        let mut layouts = BTreeMap::<_, usize>::new();
        for track in tracks {
            let sizes: BTreeSet<_> = track.iter().map(|sector| sector.id.data_size()).collect();
            let sizes: Vec<_> = sizes.iter().map(usize::to_string).collect();
            *layouts.entry((track.len(), sizes.join(" or "))).or_default() += 1;
        }
        for ((sectors, size), tracks) in layouts {
            writeln!(out, "tracks: {tracks} with {sectors} sectors of {size} bytes")?;
        }
    } else {
        writeln!(out, "partitions: {}", disk.partition_count())?;
    }
    if disk.is_protected {
        writeln!(out, "write-protected: yes")?;
    }
    match disk.check_bootable() {
        Ok(()) => writeln!(out, "boots: yes")?,
        Err(why) => writeln!(out, "boots: no, since {why}")?,
    }
    match Volume::of_disk(disk) {
        Ok(volume) => list_volume(out, &volume),
        Err(why) => writeln!(out, "files: none, since {why}"),
    }
}

fn list_volume(out: &mut impl Write, volume: &Volume) -> io::Result<()> {
    if let Some(label) = &volume.label {
        writeln!(out, "label: {}", printable::name(sjis::decode(label)))?;
    }
    let members = || volume.members.iter().filter(|member| !member.is_finder_data());
    for member in members() {
        let date = member.modified.date_time().map(|date| date.to_string()).unwrap_or_default();
        let path = printable::name(member.display_path());
        writeln!(out, "{} {:10}  {date:19}  {path}", attributes(member), member.contents.len())?;
    }
    for skipped in volume.skipped() {
        writeln!(out, "{}", printable::name(skipped.to_string()))?;
    }
    let files = || members().filter(|member| !member.is_directory());
    let size: usize = files().map(|file| file.contents.len()).sum();
    writeln!(out, "files: {}, unpacked bytes: {size}", files().count())
}

/// Directory, system, hidden and read-only.
fn attributes(member: &Member) -> String {
    let letter = |(bit, letter)| if member.attributes & bit == 0_u8 { '-' } else { letter };
    [(0x10, 'd'), (0x04, 's'), (0x02, 'h'), (0x01, 'r')].map(letter).iter().collect()
}
