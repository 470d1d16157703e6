//! From version 1, which release 0.1.0 writes, to version 2.

use ciborium::{Value, cbor};

use super::{Malformed, Step, Tree};

const CHIPS: &str = "machine.hardware.chips";

/// Each step sees the tree as the one before has left it.
pub(super) const STEPS: &[Step] = &[
    sram_has_its_write_enable,
    chips_are_a_table,
    chips_keep_their_own_events,
    bus_cycles_take_time,
    registers_have_their_data_sheet_names,
    the_dmac_obeys_all_its_registers,
    the_machine_has_its_origin,
    the_iocs_lies_beneath_dos,
    firmware_is_a_choice,
    searches_are_structs,
    the_ports_have_their_devices,
    the_scc_has_its_lines,
    the_work_area_has_its_timers_and_hooks,
    the_pointer_is_in_the_work_area,
    the_machine_has_disk_drives,
];

fn sram_has_its_write_enable(tree: &mut Tree) -> Result<(), Malformed> {
    let key: u8 = tree.get("machine.hardware.system_port.sram_key")?;
    tree.rename("machine.hardware.sram", "machine.hardware.sram.bytes")?;
    tree.set("machine.hardware.sram.is_writable", key == 0x31)
}

fn chips_are_a_table(tree: &mut Tree) -> Result<(), Malformed> {
    tree.rename("machine.hardware.rom", "machine.hardware.rom.code")?;
    for chip in "video mfp keyboard mouse scc ppi dmac sound rtc system_port io_controller sram rom"
        .split(' ')
    {
        tree.rename(&format!("machine.hardware.{chip}"), &format!("{CHIPS}.{chip}"))?;
    }
    Ok(())
}

fn chips_keep_their_own_events(tree: &mut Tree) -> Result<(), Malformed> {
    let due: [u64; 6] = tree.get("machine.hardware.scheduler.due")?;
    let fields = [
        "video.raster_copy_at",
        "video.edge_at",
        "mfp.timeout_at",
        "keyboard.send_at",
        "sound.event_at",
        "dmac.burst_at",
    ];
    for (field, time) in fields.into_iter().zip(due) {
        tree.set(&format!("{CHIPS}.{field}"), time)?;
    }
    tree.rename("machine.hardware.scheduler.earliest", "machine.hardware.next_event")?;
    tree.remove("machine.hardware.scheduler").map(drop)
}

/// The machine keeps the timing that it had, which is none.
fn bus_cycles_take_time(tree: &mut Tree) -> Result<(), Malformed> {
    let cycles: u64 = tree.get("machine.cpu.cycles")?;
    tree.remove("machine.cpu.cycles")?;
    tree.set("machine.cpu.time", cycles.saturating_mul(64))?;
    tree.set("machine.hardware.timing.waits", Value::Map(Vec::new()))?;
    tree.set("machine.hardware.timing.contention", false)?;
    tree.set("machine.hardware.timing.dma.clock_hz", Value::Null)?;
    ["cycle", "startup", "arbitration", "handover", "packing"]
        .iter()
        .try_for_each(|field| tree.set(&format!("machine.hardware.timing.dma.{field}"), 0))
}

/// Every cycle of the DMAC's was the supervisor's, whatever its function codes said.
fn the_dmac_obeys_all_its_registers(tree: &mut Tree) -> Result<(), Malformed> {
    let dmac = format!("{CHIPS}.dmac");
    for number in 0..4 {
        let field = |name| format!("{dmac}.channels.{number}.{name}");
        let [mfc, cpr, dfc, _, bfc, gcr]: [u8; 6] = tree.get(&field("attributes"))?;
        tree.remove(&field("attributes"))?;
        for (name, code) in [("mfc", mfc), ("dfc", dfc), ("bfc", bfc)] {
            tree.set(&field(name), code & 3 | 4)?;
        }
        tree.set(&field("cpr"), cpr & 3)?;
        // The last channel's is the real one.
        tree.set(&format!("{dmac}.gcr"), gcr & 0x0F)?;
    }
    // `_DMAMOVE` now needs its channel as the IPL leaves it, unless the guest has taken that over.
    let [dcr, csr] = ["dcr", "csr"].map(|name| format!("{dmac}.channels.2.{name}"));
    let status: u8 = tree.get(&csr)?;
    if (tree.get(&dcr)?, status) == (0_u8, 0) {
        tree.set(&dcr, 0x08)?;
    }
    tree.set(&csr, status | 0x01)?;
    tree.set(&format!("{dmac}.selected_until"), 0)?;
    tree.set(&format!("{dmac}.operands_in_a_row"), 0)
}

fn registers_have_their_data_sheet_names(tree: &mut Tree) -> Result<(), Malformed> {
    let mut rename = |chip: &str, old: &str, new: &str| {
        old.split_whitespace().zip(new.split_whitespace()).try_for_each(|(old, new)| {
            tree.rename(&format!("{CHIPS}.{chip}.{old}"), &format!("{CHIPS}.{chip}.{new}"))
        })
    };
    rename("video", "slow_dots", "hrl")?;
    rename("mfp", "inputs rising_edges direction vector", "gpip aer ddr vr")?;
    rename("mfp", "enabled pending in_service unmasked", "ier ipr isr imr")?;
    rename("mfp", "sync_character serial_format", "scr ucr")?;
    rename("mfp", "receiver transmitter received", "rsr tsr udr")?;
    (0..4).try_for_each(|number| {
        let channel = format!("dmac.channels.{number}");
        rename(&channel, "status error normal_vector error_vector", "csr cer niv eiv")?;
        rename(&channel, "device_control operation sequence control", "dcr ocr scr ccr")?;
        rename(&channel, "count memory_address device_address", "mtc mar dar")?;
        rename(&channel, "base_count base_address", "btc bar")
    })
}

/// Of the configuration, the date and the environment cannot be told any more.
fn the_machine_has_its_origin(tree: &mut Tree) -> Result<(), Malformed> {
    let hertz: u32 = tree.get("machine.hardware.clock.hz")?;
    let bytes = tree.node("machine.ram.1")?.as_bytes().map_or(0, Vec::len);
    for (setting, value) in [
        ("model", "pro".to_owned()),
        ("clock", (f64::from(hertz) / 1e6).to_string()),
        ("memory", (bytes >> 20).to_string()),
        ("timing", "no-wait".to_owned()),
    ] {
        tree.set(&format!("machine.origin.config.{setting}"), [value])?;
    }
    tree.set("machine.origin.requested", Value::Map(Vec::new()))?;
    tree.set("machine.origin.arguments", Value::Array(Vec::new()))?;
    tree.rename("machine.attended", "machine.interactive")?;
    tree.rename("program", "machine.origin.program.Named")
}

fn the_iocs_lies_beneath_dos(tree: &mut Tree) -> Result<(), Malformed> {
    for (old, new) in [
        ("iocs", "dos.iocs"),
        ("fpack", "dos.fpack"),
        ("dos.shells", "shells"),
        ("dos.common", "dos.areas"),
        ("stdin", "common.stdin"),
        ("faulted_call", "common.faulted_call"),
        ("reported", "common.reported"),
    ] {
        tree.rename(&format!("machine.os.{old}"), &format!("machine.os.{new}"))?;
    }
    tree.set("machine.os.dos.con.output", Value::Array(Vec::new()))?;
    tree.set("machine.os.dos.con.sent", 0)?;
    tree.set("machine.os.dos.con.poll", "NotAsked")
}

fn firmware_is_a_choice(tree: &mut Tree) -> Result<(), Malformed> {
    tree.set("machine.origin.config.firmware", ["dos"])?;
    tree.rename("machine.os", "machine.firmware.Dos")
}

fn searches_are_structs(tree: &mut Tree) -> Result<(), Malformed> {
    const LIVE: &str = "machine.firmware.Dos.dos.searches.live";
    let searches: Vec<(Value, Value)> = tree.get(LIVE)?;
    let named = |(id, entries)| Value::Map(vec![("id".into(), id), ("entries".into(), entries)]);
    tree.set(LIVE, searches.into_iter().map(named).collect::<Vec<_>>())
}

fn the_ports_have_their_devices(tree: &mut Tree) -> Result<(), Malformed> {
    let chip = |path: &str| format!("{CHIPS}.{path}");
    let motion: [i16; 2] = tree.get(&chip("mouse.unreported.0"))?;
    tree.set(&chip("mouse.unreported"), motion)?;
    tree.set(&chip("midi"), Value::Null)?;
    tree.set(&chip("printer.data"), 0)?;
    tree.set(&chip("printer.ready_at"), u64::MAX)?;
    for flag in
        ["keyboard.is_locked", "keyboard.msctrl", "printer.is_connected", "printer.is_strobing"]
    {
        tree.set(&chip(flag), false)?;
    }
    tree.set(&chip("ppi.pads"), [(); 2].map(|()| Value::Map(Vec::new())))?;
    for port in 0..2 {
        let pad = |field: &str| chip(&format!("ppi.pads.{port}.{field}"));
        let buttons: u8 = tree.get(&chip(&format!("ppi.joysticks.{port}")))?;
        tree.set(&pad("kind"), "Standard")?;
        tree.set(&pad("buttons"), buttons)?;
        tree.set(&pad("levers"), [0; 4])?;
        tree.set(&pad("step"), 0)?;
        tree.set(&pad("strobed_at"), Value::Null)?;
        tree.set(&pad("report"), [0; 12])?;
    }
    tree.remove(&chip("ppi.joysticks"))?;
    for queue in ["port_output", "port_input"] {
        tree.set(&format!("machine.firmware.Dos.dos.con.{queue}"), Value::Array(Vec::new()))?;
    }
    Ok(())
}

/// The registers that had no effect were left at 0. They get what the IPL writes.
fn the_scc_has_its_lines(tree: &mut Tree) -> Result<(), Malformed> {
    const IPL_REGISTERS: [&[(usize, u8)]; 2] = [
        &[(4, 0x4C), (5, 0xE8), (11, 0x56), (12, 31), (14, 3)],
        &[(1, 0x10), (3, 0xC1), (4, 0x44), (5, 0xEA), (11, 0x56), (12, 14), (14, 3)],
    ];
    let is_in_service: bool = tree.get(&format!("{CHIPS}.scc.in_service"))?;
    tree.set(&format!("{CHIPS}.scc.in_service"), u8::from(is_in_service) << 2)?;
    tree.set(&format!("{CHIPS}.scc.has_cable"), false)?;
    for (number, defaults) in IPL_REGISTERS.into_iter().enumerate() {
        let field = |name: &str| format!("{CHIPS}.scc.channels.{number}.{name}");
        let mut registers: [u8; 16] = tree.get(&field("registers"))?;
        for &(register, value) in defaults {
            if registers[register] == 0 {
                registers[register] = value;
            }
        }
        tree.set(&field("registers"), registers)?;
        tree.set(&field("incoming"), Value::Array(Vec::new()))?;
        tree.set(&field("transmit_buffer"), Value::Null)?;
        for time in ["arrives_at", "sent_at"] {
            tree.set(&field(time), u64::MAX)?;
        }
        for flag in ["is_overrun", "awaits_first", "is_tx_pending"] {
            tree.set(&field(flag), false)?;
        }
    }
    Ok(())
}

/// The addresses are those of the ROM's stubs, which never change.
fn the_work_area_has_its_timers_and_hooks(tree: &mut Tree) -> Result<(), Malformed> {
    let is_cursor_drawn =
        !tree.node("machine.firmware.Dos.dos.iocs.console.cursor.drawn_at")?.is_null();
    let fields: [(usize, &[u8]); 8] = [
        (0x93E, &[0, 0, 0, 128]),
        (0x958, &[4, 0, 4, 0]),
        (0x97E, &[0, 0xFF, 0x4F, 0x30]),
        (0x991, &[if is_cursor_drawn { 0xFF } else { 0 }]),
        (0x9B2, &[0, 1, 0, 1, 0, 0xFF, 0x42, 0x10]),
        (0x9BE, &[0, 0xFF, 0x42, 0x20]),
        (0x9C2, &[0, 200, 0, 200, 0, 0xFF, 0, 0x82, 0x17, 0x70]),
        (0x9CE, &[0, 0xFF, 0x42, 0x30]),
    ];
    fields.iter().try_for_each(|(at, bytes)| tree.patch("machine.ram.1", *at, bytes))
}

/// The shapes move to where Human68k would have its code.
fn the_pointer_is_in_the_work_area(tree: &mut Tree) -> Result<(), Malformed> {
    const MOUSE: &str = "machine.firmware.Dos.dos.iocs.mouse";
    const ARROW: [u16; 32] = [
        0x7FFF, 0x3FFF, 0x1FFF, 0x0FFF, 0x07FF, 0x03FF, 0x01FF, 0x00FF, 0x007F, 0x003F, 0x003F,
        0x01FF, 0x10FF, 0x30FF, 0xF87F, 0xFCFF, 0x8000, 0xC000, 0xA000, 0x9000, 0x8800, 0x8400,
        0x8200, 0x8100, 0x8080, 0x8040, 0x81C0, 0x9200, 0xA900, 0xC900, 0x0480, 0x0300,
    ];
    let bytes =
        |words: &[u16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>();
    let address = |number: u8| 0x7000 + 68 * u16::from(number % 16);
    let mut fields =
        vec![(0xA7A, bytes(&[0xE6, 0, 0xE4, 0, 0, 0, 4, 0, 0, 0, 0, 128, 1008])), (0xAA3, vec![0])];
    let mut numbers: Vec<u8> = tree.get(&format!("{MOUSE}.animation"))?;
    numbers.resize(numbers.len().clamp(1, 6), 0);
    fields.push((0xAC4, vec![if numbers.len() > 1 { 0xFF } else { 0 }]));
    fields.push((0xAA4, numbers.iter().flat_map(|&it| bytes(&[0, address(it) + 4])).collect()));
    let mut hot_spots = Vec::new();
    for number in 0..16 {
        let shape = |field| format!("{MOUSE}.shapes.{number}.{field}");
        let hot_spot = tree.get::<[i16; 2]>(&shape("hot_spot"))?.map(|it| it as u16);
        let rows: [[u16; 16]; 2] = [tree.get(&shape("mask"))?, tree.get(&shape("dark"))?];
        fields.push((address(number), [bytes(&hot_spot), bytes(rows.as_flattened())].concat()));
        fields.push((0xB70 + 4 * u16::from(number), bytes(&[0, address(number)])));
        hot_spots.push(hot_spot);
    }
    let hot_spot = hot_spots[usize::from(numbers[0] % 16)];
    fields.push((0xAD6, bytes(&hot_spot)));
    if !tree.node(&format!("{MOUSE}.pointer"))?.is_null() {
        let position: [i16; 2] = tree.get(&format!("{MOUSE}.pointer.look.1"))?;
        let [x, y] =
            [0, 1].map(|it| position[it].saturating_sub(hot_spot[it] as i16).max(0) as usize);
        let covered: Vec<(usize, u8, u8)> = tree.get(&format!("{MOUSE}.pointer.covered"))?;
        let vram = tree.node(&format!("{CHIPS}.video.scene.text.planes"))?.as_bytes();
        let uncovered = |offset: usize| {
            let byte = vram.and_then(|vram| vram.get(offset)).copied().unwrap_or(0);
            let flips = covered.iter().filter(|flip| flip.0 == offset);
            flips.fold(byte, |byte, (_, bit, old)| byte & !bit | old)
        };
        for (saved, plane) in [(0xAF0, 0x4_0000), (0xB30, 0x6_0000)] {
            let row = |y| (x / 16 * 2..128).take(4).map(move |column| plane + 128 * y + column);
            fields.push((saved, (y..y + 16).flat_map(row).map(uncovered).collect()));
        }
    }
    for field in ["shapes", "animation", "phase", "pointer"] {
        tree.remove(&format!("{MOUSE}.{field}"))?;
    }
    tree.patch(&format!("{CHIPS}.rom.code"), 0xC0, &bytes(&ARROW))?;
    fields.iter().try_for_each(|(at, bytes)| tree.patch("machine.ram.1", (*at).into(), bytes))
}

fn the_machine_has_disk_drives(tree: &mut Tree) -> Result<(), Malformed> {
    let nothing = || Value::Bytes(Vec::new());
    let drive = cbor!({"disk" => null, "coming" => null, "cylinder" => 0});
    let unit = cbor!({"pcn" => 0, "seek" => null, "has_arrived" => false});
    let bus = cbor!({
        "disks" => {"disks" => []}, "phase" => "BusFree", "target" => 0, "command" => [],
        "data" => nothing(), "position" => 0, "sense" => null,
    });
    let [drive, unit, bus] = [drive, unit, bus].map(|value| value.unwrap_or(Value::Null));
    let fdc = cbor!({
        "drives" => {
            "disks" => {"disks" => []}, "is_forced_ready" => false, "has_changed" => false,
            "is_locked" => true, "skipped" => 0, "select" => 0, "control" => 0, "units" => vec![drive; 4], "fitted" => 2,
        },
        "command" => [], "transfer" => null, "result" => [], "has_ended" => false,
        "units" => vec![unit; 4], "srt" => 13, "uses_dma" => true, "event_at" => u64::MAX,
    });
    let sasi = cbor!({"bus" => bus, "is_selecting" => false, "burst_at" => u64::MAX});
    let ipl = cbor!({
        "options" => {"prefers_hard_disk" => false, "is_unsupervised" => false}, "scsi_id" => null,
    });
    tree.set(&format!("{CHIPS}.fdc"), fdc.ok())?;
    tree.set(&format!("{CHIPS}.sasi"), sasi.ok())?;
    tree.set(&format!("{CHIPS}.scsi"), bus)?;
    tree.set(&format!("{CHIPS}.rom.scsi"), nothing())?;
    tree.set(&format!("{CHIPS}.sound.opm.ct2"), false)?;
    for (field, value) in [("lines", 0), ("requests", 0), ("vector", 0x60)] {
        tree.set(&format!("{CHIPS}.io_controller.{field}"), value)?;
    }
    tree.set("machine.firmware.Dos.dos.iocs.ipl", ipl.ok())?;
    tree.set("machine.origin.images", Value::Map(Vec::new()))
}

#[cfg(test)]
mod tests {
    use ciborium::cbor;

    use super::*;

    #[test]
    fn a_pointer_on_the_screen_keeps_its_shape_and_what_it_covers() {
        let memory = |bytes: usize, fill: u8| Value::Bytes(vec![fill; bytes]);
        let shape = cbor!({"hot_spot" => [2, 3], "mask" => vec![0; 16], "dark" => vec![7; 16]});
        let shape = shape.unwrap();
        // Its corner is at (18, 1), where it has set the first pixel of plane 3.
        let pointer = cbor!({"look" => [shape, [20, 4]], "covered" => [[0x6_0082, 0x20, 0]]});
        let mouse = cbor!({
            "shapes" => vec![shape; 16], "animation" => [5], "phase" => 0, "pointer" => pointer.unwrap()
        });
        let mut value = Value::Map(Vec::new());
        let mut tree = Tree(&mut value);
        tree.set("machine.firmware.Dos.dos.iocs.mouse", mouse.unwrap()).unwrap();
        tree.set("machine.ram", (0, memory(0x8000, 0))).unwrap();
        tree.set(&format!("{CHIPS}.rom.code"), memory(0x100, 0)).unwrap();
        tree.set(&format!("{CHIPS}.video.scene.text.planes"), memory(0x8_0000, 0xFF)).unwrap();

        the_pointer_is_in_the_work_area(&mut tree).unwrap();
        let ram = tree.node("machine.ram.1").unwrap().as_bytes().unwrap();
        let long = |at: usize| u32::from_be_bytes(ram[at..at + 4].try_into().unwrap());
        assert_eq!([0xAD6, 0xAF0, 0xB30].map(long), [0x2_0003, 0xFFFF_FFFF, 0xDFFF_FFFF]);
        assert_eq!(long(0xAA4), long(0xB70 + 4 * 5) + 4);
        assert_eq!(long(long(0xAA4) as usize + 30), 7);
    }
}
