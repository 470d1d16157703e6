//! Imports each picture twice: for the engine, and for the bitmap that the engine is compared with.

use x68kit_assets::{Assets, Colors, Rate, Resolution};

fn main() {
    for (name, resolution) in
        [("small_tiles", Resolution::Square256), ("large_tiles", Resolution::Wide384)]
    {
        Assets::new(resolution)
            .named(name)
            .blocks(1..=1)
            .tile_map("QUILT", "art/quilt.png")
            .build();
    }
    Assets::new(Resolution::Square256)
        .blocks(2..=15)
        .sprite_sheet("FLAGS", "art/flags.png", [16, 16], 100)
        .sprite_sheet("NUMBERED", "art/numbered.png", [16, 16], 100)
        .sprite_sheet("WHALE", "../duskwing/art/whale.png", [112, 64], 100)
        .picture("FLAGS_PICTURE", "art/flags.png", Colors::Index8)
        .picture("NUMBERED_PICTURE", "art/numbered.png", Colors::Index8)
        .picture("WHALE_PICTURE", "../duskwing/art/whale.png", Colors::Index8)
        .picture("QUILT_PICTURE", "art/quilt.png", Colors::Index8)
        .music("THEME", "../duskwing/sound/dawn.mml")
        .music("FANFARE", "../duskwing/sound/clear.vgz")
        .music("BEAT", "sound/beat.mml")
        .effect("HUSH", "sound/hush.mml")
        .effect("SHOT", "../duskwing/sound/shot.mml")
        .effect("CHIME", "../duskwing/sound/spark.mml")
        .sample("BLAST", "../duskwing/sound/blast.wav", Rate::Hz15625)
        .build();
}
