//! Text that people write: input scripts, mazes, dates and Shift-JIS.

use pacman::{Game, Maze};
use x68kit_formats::{DateTime, Timestamp, sjis};
use x68kit_player::Script;

use super::{Target, choose};

const SCRIPT_SAMPLE: &str = r#"x68kit-input 1
date 1993-04-05 12:00:00
60 key Return Ctrl+C $1D # a comment
+30 type "dir \"*.x\"\n"
200 joy1 right+a
+0 keydown Shift
300 mouse move 40 -10
+9 mouse click left
"#;

/// A script that is accepted reads back the same once it is written.
pub(crate) const SCRIPT: Target = Target {
    name: "script",
    sample: |_| SCRIPT_SAMPLE.into(),
    check: |input| {
        let Ok(script) = String::from_utf8_lossy(input).parse::<Script>() else { return false };
        assert_eq!(script.to_string().parse::<Script>().unwrap(), script);
        true
    },
};

/// A maze that is accepted can be played.
pub(crate) const MAZE: Target = Target {
    name: "maze",
    sample: |_| include_bytes!("../../games/pacman/crossroads.txt").into(),
    check: |input| {
        let Ok(maze) = Maze::parse(input) else { return false };
        let mut game = Game::new(&maze);
        for key in "hjkl.".chars().cycle().take(50) {
            game.play_key(key);
        }
        assert!(game.time() <= maze.time_limit());
        true
    },
};

/// A date survives printing and packing, and valid Shift-JIS decodes to one character for each.
pub(crate) const VALUE: Target = Target {
    name: "value",
    sample: |random| sjis::encode(choose(random, &["1999-12-31 23:59:58", "表a ｱソ\\ヂ"])).unwrap(),
    check: |input| {
        let text = sjis::decode(input);
        if let Some(valid) = sjis::try_decode(input) {
            assert_eq!((&*valid, text.chars().count()), (&*text, sjis::characters(input).count()));
        }
        if let Ok(date) = text.parse::<DateTime>() {
            assert_eq!(date.to_string().parse().ok(), Some(date));
            let Timestamp(packed) = date.timestamp();
            let repacked = Timestamp(packed).date_time().map(DateTime::timestamp);
            assert_eq!(repacked, Some(Timestamp(packed)));
        }
        sjis::encode(&text).is_ok_and(|encoded| encoded == input)
    },
};
