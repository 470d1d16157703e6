//! Imports the art, the maps and the music.

use x68kit_assets::{Assets, Colors, Rate, Resolution};

/// After the letters come a multiplication sign, a ship, a spark, and a full and an empty gauge.
const CHARACTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.,:!?-x^*=_";

fn main() {
    Assets::new(Resolution::Wide384)
        // The last block is for the flash of a hit.
        .blocks(1..=14)
        .aseprite("SHIP", "art/ship.aseprite")
        .sprite("SHOT", "art/shot.png")
        .sprite("LOGO", "art/logo.png")
        .sprite_sheet("GNAT", "art/gnat.png", [16, 16], 55)
        .sprite_sheet("DART", "art/dart.png", [16, 16], 70)
        .sprite_sheet("TURRET", "art/turret.png", [16, 16], 300)
        .sprite_sheet("LANTERN", "art/lantern.png", [16, 16], 150)
        .sprite_sheet("JELLY", "art/jelly.png", [32, 32], 180)
        .sprite_sheet("MANTA", "art/manta.png", [48, 32], 260)
        .sprite_sheet("WHALE", "art/whale.png", [112, 64], 440)
        .sprite_sheet("POWER", "art/power.png", [16, 16], 150)
        .sprite_sheet("ORB", "art/orb.png", [10, 10], 70)
        .sprite_sheet("SEED", "art/seed.png", [10, 10], 70)
        .sprite_sheet("SPARK", "art/spark.png", [10, 10], 70)
        .sprite_sheet("POP", "art/pop.png", [16, 16], 50)
        .sprite_sheet("BLAST", "art/blast.png", [32, 32], 60)
        .picture("SEA", "art/sea.png", Colors::Index4)
        .picture("HILLS", "art/hills.png", Colors::Index4)
        .picture("CLOUDS", "art/clouds.png", Colors::Index4)
        .picture("SUN", "art/sun.png", Colors::Index4)
        .picture("STARS", "art/stars.png", Colors::Index4)
        .font_sheet("FONT", "art/font.png", [8, 8], CHARACTERS)
        .tiled("DUSK", "maps/dusk.tmx")
        .tiled("NIGHT", "maps/night.tmx")
        .tiled("DAWN", "maps/dawn.tmx")
        .music("TITLE_MUSIC", "sound/title.mml")
        .music("DUSK_MUSIC", "sound/dusk.mml")
        .music("NIGHT_MUSIC", "sound/night.mml")
        .music("DAWN_MUSIC", "sound/dawn.mml")
        .music("WHALE_MUSIC", "sound/whale.mml")
        .music("CLEAR_MUSIC", "sound/clear.vgz")
        .music("GAME_OVER_MUSIC", "sound/game-over.mml")
        .effect("SHOT_SOUND", "sound/shot.mml")
        .effect("POP_SOUND", "sound/pop.mml")
        .effect("SPARK_SOUND", "sound/spark.mml")
        .effect("POWER_SOUND", "sound/power.mml")
        .sample("BLAST_SOUND", "sound/blast.wav", Rate::Hz15625)
        .sample("FLARE_SOUND", "sound/flare.wav", Rate::Hz15625)
        .build();
}
