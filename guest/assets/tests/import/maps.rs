#![cfg(feature = "tiled")]

use super::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_DIAGONAL: u32 = 1 << 29;
const TILESET: &str = r#"name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
    <image source="tiles.png" width="16" height="8"/>"#;

/// The first tile is a wedge, and the second is solid.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.png("tiles.png", [16, 8], |x, y| if x < 8 { wedge(x, y) } else { RED });
    folder
}

fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" width=\"2\" \
         height=\"2\" tilewidth=\"8\" tileheight=\"8\" {attributes}>\n{body}\n</map>\n"
    )
}

fn layer(attributes: &str, [a, b, c, d]: [u32; 4]) -> String {
    format!(
        "<layer {attributes} width=\"2\" height=\"2\"><data encoding=\"csv\">\n{a},{b},\n{c},{d}\n</data></layer>"
    )
}

fn with_tiles(body: &str) -> String {
    tmx("", &format!("<tileset firstgid=\"1\" {TILESET}</tileset>{body}"))
}

#[test]
fn every_way_to_save_a_map_gives_the_picture_that_tiled_shows() {
    let folder = folder();
    let picture = folder.png("shown.png", [16, 16], |x, y| match (x / 8, y / 8) {
        (0, 0) => wedge(x, y),
        (1, 0) => wedge(15 - x, y),
        (0, 1) => wedge(y - 8, 7 - x),
        _ => RED,
    });
    let expected = source(assets().tile_map("M", picture));

    let cells = [1, 1 | FLIP_X, 1 | FLIP_X | FLIP_DIAGONAL, 2];
    let plain = layer("", cells);
    let data = |data: &str| with_tiles(&format!("<layer width=\"2\" height=\"2\">{data}</layer>"));
    folder.write("t.tsx", format!("\u{FEFF}<tileset {TILESET}</tileset>"));
    folder.png("spaced.png", [20, 10], |x, y| match (x, y) {
        (1..9, 1..9) if wedge(x - 1, y - 1) != CLEAR => wedge(x - 1, y - 1),
        (11..19, 1..9) => RED,
        _ => [0, 0xFF, 0, 0xFF],
    });
    let spaced = r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" margin="1" spacing="2" tilecount="2"
        columns="2"><image source="spaced.png" trans="00ff00" width="20" height="10"/></tileset>"#;
    folder.png("wedge.png", [8, 8], wedge);
    folder.png("solid.png", [8, 8], |_, _| RED);
    let collection = r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="0">
        <tile id="0"><image source="wedge.png" width="8" height="8"/></tile>
        <tile id="1"><image source="solid.png" width="8" height="8"/></tile></tileset>"#;
    let chunk = |index: usize| {
        [(238, 0), (239, 1), (254, 2), (255, 3)]
            .iter()
            .find(|it| it.0 == index)
            .map_or(0, |it| cells[it.1])
    };
    let chunk: Vec<String> = (0..256).map(|index| chunk(index).to_string()).collect();
    let infinite = format!(
        r#"<data encoding="csv"><chunk x="-16" y="-16" width="16" height="16">{}</chunk></data>"#,
        chunk.join(",")
    );
    let variants = [
        with_tiles(&plain),
        with_tiles(&plain).replace('\n', "\r\n"),
        data("<data encoding=\"base64\">\n  AQAAAAEAAIABAACgAgAAAA==\n</data>"),
        tmx("", &format!("<tileset firstgid=\"1\" source=\"t.tsx\"/>{plain}")),
        tmx("", &format!("{spaced}{plain}")),
        tmx("", &format!("{collection}{plain}")),
        data(&infinite).replace("<map ", "<map infinite=\"1\" "),
        with_tiles(&format!(
            "{}<group offsetx=\"8\">{}</group>{}",
            layer("", [cells[0], cells[1], cells[2], 0]),
            layer("offsety=\"8\"", [2, 0, 0, 0]),
            layer("visible=\"0\" opacity=\"0.5\"", [2; 4])
        )),
    ];
    for text in variants {
        let source = source(assets().tiled("M", folder.write("map.tmx", &text)));
        let rest: Vec<&str> = source.lines().filter(|line| !line.contains("M_OBJECTS")).collect();
        assert_eq!(rest.join("\n").replace("X68KIT_2", "X68KIT_1"), expected, "{text}");
    }
}

#[test]
fn objects_and_the_kinds_of_tiles_come_with_the_map() {
    let kinds = r#"<tile id="1" type="wall"><properties><property name="hurts" type="bool" value="true"/></properties></tile>"#;
    let objects = r#"<objectgroup name="things" offsetx="1">
        <object id="1" name="a &quot;door&quot;" class="door" x="2.6" y="3" width="4" height="5">
          <properties><property name="to" type="int" value="-7"/></properties></object>
        <object id="2" gid="2" x="8" y="16" width="8" height="8"/>
        <object id="3" x="0" y="0"><polyline points="0,0 4,-2"/></object></objectgroup>"#;
    let text = with_tiles(&(layer("visible=\"0\"", [0, 2, 1, 0]) + objects))
        .replace("</tileset>", &format!("{kinds}</tileset>"));
    assert_has(
        &source(assets().tiled("M", folder().write("map.tmx", text))),
        &[
            r#"id: 1, layer: "things", name: "a \"door\"", class: "door", x: 4, y: 3, width: 4, height: 5"#,
            r#"("to", x68kit_sdk::engine::Value::Int(-7))"#,
            r#"id: 2, layer: "things", name: "", class: "wall", x: 9, y: 8,"#,
            "points: &[(0, 0), (4, -2)]",
            r#"TileKind { class: "wall", properties: x68kit_sdk::engine::Properties(&[("hurts""#,
            r#"cell_kinds: b"\x00\x01\x00\x00""#,
        ],
    );
}

#[test]
fn what_a_background_cannot_show_is_named() {
    let folder = folder();
    let map = |text: String| assets().tiled("M", folder.write("map.tmx", text));
    let two = with_tiles(
        &(layer("name=\"far\" parallaxx=\"0.5\"", [1; 4]) + &layer("name=\"near\"", [2; 4])),
    );
    assert_refused(
        map(two.clone()),
        &["map.tmx: ", "\"far\" and \"near\" scroll at different speeds"],
    );
    let path = folder.write("two.tmx", two);
    assert!(
        assets()
            .tiled_layers("A", &path, &["far"])
            .tiled_layers("B", &path, &["near"])
            .generate()
            .is_ok()
    );
    assert_refused(
        assets().tiled_layers("A", &path, &["sky"]),
        &["no layer \"sky\", only [\"far\", \"near\"]"],
    );
    assert_refused(
        map(with_tiles(&layer("name=\"fog\" opacity=\"0.5\"", [1; 4]))),
        &["\"fog\" has an opacity"],
    );
    assert_refused(map(with_tiles(&layer("", [9; 4]))), &["has no tile 8"]);
    assert_refused(map(with_tiles("").replace("orthogonal", "isometric")), &["is isometric"]);
    assert_refused(
        map(with_tiles(&layer("", [1; 4])).replace("tiles.png", "gone.png")),
        &["gone.png: cannot read it"],
    );
    assert_refused(
        map(tmx("", "<tileset firstgid=\"1\" source=\"gone.tsx\"/>")),
        &["gone.tsx: cannot read it"],
    );
    assert_refused(map("{ \"height\": 2 }".into()), &["it is JSON"]);
    let zstd = with_tiles(&layer("", [1; 4])).replace("\"csv\"", "\"base64\" compression=\"zstd\"");
    assert_refused(map(zstd), &["compressed with zstd"]);
}
