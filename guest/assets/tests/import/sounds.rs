use x68kit_assets::Rate;

use super::*;

const VOICE: &str = "@0={31,0,0,9,0,0,0,1,0,0,0, 31,0,0,9,0,0,0,1,0,0,0, 31,0,0,9,0,0,0,1,0,0,0, 31,0,0,9,0,0,0,1,0,0,0, 7,0,15}\n";

fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes()[..], body, &[0][..body.len() % 2]].concat()
}

/// `format` is 1 for integers, and 3 for floats.
fn wav(format: u16, channels: u16, bits: u16, before: &[u8], data: &[u8]) -> Vec<u8> {
    let frame = channels * bits / 8;
    let fields = [
        format,
        channels,
        15625,
        0,
        (15625 * u32::from(frame)) as u16,
        ((15625 * u32::from(frame)) >> 16) as u16,
        frame,
        bits,
    ];
    let header = chunk(b"fmt ", fields.map(u16::to_le_bytes).as_flattened());
    chunk(b"RIFF", &[b"WAVE", before, &header, &chunk(b"data", data)].concat())
}

fn levels() -> impl Iterator<Item = i8> {
    (0..200).map(|index: i32| (index * 7 % 120 - 60) as i8)
}

#[test]
fn every_kind_of_wav_gives_the_same_sample() {
    let folder = Folder::new();
    let sample =
        |bytes: Vec<u8>| source(assets().sample("S", folder.write("s.wav", bytes), Rate::Hz15625));
    let data = |encode: fn(i8) -> Vec<u8>| levels().flat_map(encode).collect::<Vec<u8>>();
    let plain = data(|it| vec![0, it as u8]);
    let clean = sample(wav(1, 1, 16, &[], &plain));
    let encoded = x68kit_sdk::sound::encode(levels().map(|it| i16::from(it) << 8));
    assert_has(&clean, &[&encoded.escape_ascii().to_string()]);

    // A program that writes to a pipe cannot go back to fill the sizes in.
    let mut piped = wav(1, 1, 16, &[], &plain);
    piped[4..8].fill(0xFF);
    piped[40..44].fill(0xFF);
    let variants = [
        wav(1, 1, 8, &[], &data(|it| vec![it as u8 ^ 0x80])),
        wav(1, 2, 24, &[], &data(|it| vec![0, 0, it as u8, 0, 0, it as u8])),
        wav(3, 1, 32, &[], &data(|it| (f32::from(it) / 128.0).to_le_bytes().into())),
        wav(1, 1, 16, &chunk(b"LIST", b"odd"), &plain),
        piped,
    ];
    for (number, bytes) in variants.into_iter().enumerate() {
        assert_eq!(sample(bytes), clean, "{number}");
    }
}

#[test]
fn a_sample_that_is_too_long_is_told_the_limit() {
    let folder = Folder::new();
    let long = folder.write("long.wav", wav(1, 1, 8, &[], &vec![0x80; 156_250]));
    assert_refused(
        assets().sample("S", long, Rate::Hz15625),
        &["long.wav: a sample lasts 10.00 s", "limit is 8.36 s"],
    );
    assert_refused(
        assets().sample("S", folder.write("a.wav", wav(2, 1, 16, &[], &[0; 8])), Rate::Hz7813),
        &["not plain PCM"],
    );
}

#[test]
fn mml_reads_the_same_in_any_encoding() {
    let folder = Folder::new();
    let music = |bytes: &[u8]| source(assets().music("M", folder.write("m.mml", bytes)));
    let text = format!("#title \"表示\"\n{VOICE}A @0 cde ; ソロ\n");
    let wide: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [format!("\u{FEFF}{text}").as_bytes(), &wide, &encoding_rs::SHIFT_JIS.encode(&text).0]
    {
        assert_eq!(music(bytes), music(text.as_bytes()));
    }
}

#[test]
fn drums_come_from_wav_files_or_a_pdx() {
    let folder = Folder::new();
    folder.write("kick.wav", wav(1, 1, 8, &[], &[0x80; 4]));
    let mut pdx = vec![0; 96 * 8];
    pdx[8..16].copy_from_slice(&[0, 0, 3, 0, 0, 0, 0, 3]);
    folder.write("KIT.PDX", [&pdx[..], b"pdx"].concat());
    let song = folder.write("m.mml", "#pcmfile \"kit\"\n#sample o4c \"kick.wav\"\nP c F2 n1");
    assert_has(
        &source(assets().music("M", &song)),
        &["Rate::Hz15625", "data: b\"pdx\", rate: x68kit_sdk::sound::Rate::Hz7813"],
    );
    assert_refused(
        assets().music("M", folder.write("n.mml", "#pcmfile \"kit\"\nP n2")),
        &["KIT.PDX: it has no sample 2"],
    );
}

#[test]
fn an_effect_has_only_the_channels_of_its_notes() {
    let folder = Folder::new();
    let effect =
        |tracks: &str| assets().effect("E", folder.write("e.mml", format!("{VOICE}{tracks}")));
    assert_has(&source(effect("ABH @0\nBH c")), &["channels: 130"]);
    assert_refused(effect("A @0 r"), &["e.mml: it has no notes"]);
    assert_refused(effect("A @0 MH2,200,40,0,5,0,0 c"), &["the chip's one LFO"]);
}
