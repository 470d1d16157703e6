use x68kit_assets::Colors;

use super::*;

const SQUARE: [u32; 2] = [16, 16];

#[test]
fn every_kind_of_png_gives_the_same_sprite() {
    let folder = Folder::new();
    let rgba = pixels(SQUARE, wedge);
    let index =
        |pixel: &[u8; 4]| [BLUE, CLEAR, RED].iter().position(|it| it == pixel).unwrap() as u8;
    let indexed = |encoder: &mut png::Encoder<&mut Vec<u8>>| {
        encoder.set_palette(vec![0, 0, 0xFF, 9, 9, 9, 0xFF, 0, 0]);
        encoder.set_trns(vec![0xFF, 0]);
    };
    let keyed = |key: [u8; 3]| -> Vec<u8> {
        rgba.iter().flat_map(|&it| if it == CLEAR { key } else { [it[0], it[1], it[2]] }).collect()
    };
    let soft = |&[red, green, blue, alpha]: &[u8; 4]| {
        if alpha == 0 { [9, 99, 9, 60] } else { [red, green, blue, 200] }
    };
    let eight = |kind, data: Vec<u8>| encode(SQUARE, kind, BitDepth::Eight, &data, |_| {});
    let nibbles: Vec<u8> =
        rgba.chunks(2).map(|pair| index(&pair[0]) << 4 | index(&pair[1])).collect();
    let deep: Vec<u8> = rgba.concat().iter().flat_map(|&byte| [byte; 2]).collect();
    let variants = [
        encode(
            SQUARE,
            ColorType::Indexed,
            BitDepth::Eight,
            &rgba.iter().map(index).collect::<Vec<_>>(),
            indexed,
        ),
        encode(SQUARE, ColorType::Indexed, BitDepth::Four, &nibbles, indexed),
        encode(SQUARE, ColorType::Rgba, BitDepth::Sixteen, &deep, |_| {}),
        encode(SQUARE, ColorType::Rgb, BitDepth::Eight, &keyed([0, 7, 0]), |it| {
            it.set_trns(vec![0, 0, 0, 7, 0, 0]);
        }),
        eight(ColorType::Rgb, keyed([0xFF, 0, 0xFF])),
        eight(ColorType::Rgba, rgba.iter().flat_map(soft).collect()),
    ];
    let clean = source(assets().sprite("S", folder.png("a.png", SQUARE, wedge)));
    // Blue sorts first, so the top row is four of colour 2 and then colour 1.
    assert_has(&clean, &[&format!("[{}, {},", 0x2222_1111, 0x2211_1111), "(0x003E)", "(0x07C0)"]);
    for (number, bytes) in variants.iter().enumerate() {
        assert_eq!(source(assets().sprite("S", folder.write("B.PNG", bytes))), clean, "{number}");
    }
}

#[test]
fn a_png_of_one_bit_is_black_and_white() {
    let folder = Folder::new();
    let gray =
        folder.write("a.png", encode([8, 1], ColorType::Grayscale, BitDepth::One, &[0xF0], |_| {}));
    let plain = folder.png("b.png", [8, 1], |x, _| if x < 4 { [0xFF; 4] } else { [0, 0, 0, 0xFF] });
    assert_eq!(source(assets().sprite("S", gray)), source(assets().sprite("S", plain)));
}

#[test]
fn mirror_images_share_a_pattern_and_empty_parts_take_none() {
    let pixel = |x: u32, y: u32| match (x / 16, y / 16) {
        (0, 0) => wedge(x, y),
        (1, 0) => wedge(31 - x, y),
        (2, 1) => wedge(47 - x, 31 - y),
        _ => CLEAR,
    };
    let source = source(assets().sprite("S", Folder::new().png("a.png", [48, 32], pixel)));
    assert_eq!(
        (source.matches("SpritePattern::new").count(), source.matches("Part {").count()),
        (1, 3)
    );
    assert_has(&source, &["x: 16, y: 0, attributes: 0x4100", "x: 32, y: 16, attributes: 0xC100"]);
}

fn shade(number: u32) -> [u8; 4] {
    [(number % 32 * 8) as u8, (number / 32 * 8) as u8, 0x80, 0xFF]
}

#[test]
fn errors_name_the_file_the_tile_and_the_limit() {
    let folder = Folder::new();
    let gaudy =
        folder.png("gaudy.png", [48, 32], |x, y| if x >= 32 && y >= 16 { shade(x) } else { RED });
    assert_refused(
        assets().sprite_sheet("S", &gaudy, SQUARE, 50),
        &["gaudy.png: ", "tile at (32, 16) has 16 colours", "15"],
    );
    assert_refused(
        assets().sprite_sheet("S", &gaudy, [20, 16], 50),
        &["48 x 32 pixels do not divide into frames of 20 x 16"],
    );
    assert_refused(
        assets().picture("S", &gaudy, Colors::Index4),
        &["gaudy.png: the colour at", "limit of 15", "has 17"],
    );

    let rainbow = folder.png("rainbow.png", [24, 8], |x, _| shade(x));
    assert_refused(
        assets().blocks(4..=5).tile_map("M", &rainbow),
        &["rainbow.png: the 8 x 8 tile at", "2 palette blocks of 15"],
    );
    assert!(assets().blocks(4..=6).tile_map("M", &rainbow).generate().is_ok());

    let dots = |x: u32, y: u32| {
        if y == 0 && x.is_multiple_of(8)
            || y > 0 && y < 3 && x % 8 < 5 && (x / 8) >> (x % 8 + 5 * (y - 1)) & 1 == 1
        {
            RED
        } else {
            BLUE
        }
    };
    let many = folder.png("many.png", [8 * 300, 8], dots);
    assert_refused(
        assets().tile_map("M", many),
        &["many.png: the 8 x 8 tile at (2048, 0)", "limit of 256", "have 300"],
    );

    assert_refused(assets().sprite("S", "lost.png"), &["lost.png: cannot read it"]);
    assert_refused(
        assets().sprite("S", folder.write("photo.png", b"\xFF\xD8\xFF")),
        &["photo.png: it is neither"],
    );
    assert_refused(
        assets().sprite("S", folder.write("cut.png", &fs::read(&rainbow).unwrap()[..60])),
        &["damaged PNG"],
    );
    let dot = folder.png("dot.png", [1, 1], wedge);
    assert_refused(assets().sprite("S", &dot).sprite("S", &dot), &["two assets are named `S`"]);
    assert_refused(assets().sprite("my ship", &dot), &["cannot name a static"]);
}

#[test]
fn a_font_on_a_plain_background_is_the_same_as_on_none() {
    let folder = Folder::new();
    let font = |background| {
        let sheet =
            folder.png("font.png", [16, 2], |x, y| if x == 9 * y { RED } else { background });
        source(assets().font_sheet("F", sheet, [8, 2], "Aあ"))
    };
    assert_has(
        &font(CLEAR),
        &[
            "'A', advance: 8, rows: &[[32768, 32768], [0, 0]]",
            "'あ', advance: 8, rows: &[[0, 0], [16384, 16384]]",
        ],
    );
    assert_eq!(font(BLUE), font(CLEAR));
}

/// Four frames of 100 ms with a colour profile, as macOS makes Aseprite save, and a tag of each kind.
#[cfg(feature = "aseprite")]
fn aseprite_file() -> Vec<u8> {
    let sized = |body: Vec<u8>| [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let text = |text: &str| [words(&[text.len() as u16]), text.into()].concat();
    let tag = |(name, way): (&str, u16)| {
        [words(&[1, 3, way, 0, 0, 0, 0, 0]), vec![0], text(name)].concat()
    };
    let tags = [("walk", 0), ("Back up", 1), ("to-and-fro", 2), ("fro", 3)].map(tag).concat();
    let frame = |number: u32| {
        let cel =
            [words(&[0x2005, 0, 0, 0]), vec![0xFF], words(&[0]), vec![0; 7], words(&[16, 16])]
                .concat();
        let mut chunks = vec![[cel, pixels(SQUARE, |x, y| wedge(x + number, y)).concat()].concat()];
        if number == 0 {
            chunks.insert(
                0,
                [words(&[0x2007, 2, 0, 0, 0, 0, 0, 0, 0, 3, 0]), b"ICC".into()].concat(),
            );
            chunks.insert(1, [words(&[0x2004, 1, 0, 0, 0, 0, 0, 0xFF, 0]), text("Layer")].concat());
            chunks.push([words(&[0x2018, 4, 0, 0, 0, 0]), tags.clone()].concat());
        }
        let count = chunks.len() as u16;
        sized(
            [
                words(&[0xF1FA, count, 100, 0, count, 0]),
                chunks.into_iter().flat_map(sized).collect(),
            ]
            .concat(),
        )
    };
    let mut header = words(&[0xA5E0, 4, 16, 16, 32, 1]);
    header.resize(124, 0);
    sized([header, (0..4).flat_map(frame).collect()].concat())
}

#[cfg(feature = "aseprite")]
#[test]
fn aseprite_tags_become_animations_in_their_direction() {
    let folder = Folder::new();
    let source = source(assets().aseprite("HERO", folder.write("hero.ase", aseprite_file())));
    let order = |name: &str| {
        let line = source.lines().find(|line| line.contains(&format!(" {name}:"))).unwrap();
        let mut timeline: Vec<char> =
            line.rsplit_once('[').unwrap().1.chars().filter(char::is_ascii_digit).collect();
        let frames = timeline.len();
        timeline.dedup();
        (String::from_iter(timeline), frames)
    };
    assert_eq!(order("HERO"), ("0123".into(), 22));
    assert_eq!(order("HERO_WALK"), ("012".into(), 17));
    assert_eq!(order("HERO_BACK_UP").0, "210");
    assert_eq!(order("HERO_TO_AND_FRO").0, "0121");
    assert_eq!(order("HERO_FRO").0, "2101");
    assert_refused(
        assets().aseprite("H", folder.write("cut.ase", &aseprite_file()[..300])),
        &["cut.ase: "],
    );
}
