use games_common::Random;
use pacman::Maze;

use crate::level;

const LEVEL_1: &str = include_str!("../../mazes/level1.txt");

#[test]
fn the_levels_have_their_dots_monsters_and_time() {
    let counts = |maze: Maze| (maze.dots().len(), maze.monsters().len(), maze.time_limit());
    assert_eq!([1, 2, 3].map(level).map(counts), [(28, 4, 50), (147, 12, 300), (296, 13, 700)]);
}

#[test]
fn a_maze_is_the_same_however_it_was_saved() {
    let saved = [
        LEVEL_1.replace('\n', "\r\n"),
        LEVEL_1.replace('\n', "\r"),
        LEVEL_1.replace('\n', " \t\n"),
        LEVEL_1.replace("11 7", " 11\t7"),
        LEVEL_1.trim_end().into(),
        format!("\u{FEFF}{LEVEL_1}"),
        format!("\n{LEVEL_1}\n \r\n\n"),
        format!("{}\x1A", LEVEL_1.replace('\n', "\r\n")),
    ];
    for text in saved {
        assert_eq!(Maze::parse(text.as_bytes()), Ok(level(1)), "{text:?}");
    }
}

#[test]
fn a_wrong_file_is_refused_with_line_and_cause() {
    let rows = |rows: &str| format!("9\n5 3\n{}", rows.replace('/', "\n"));
    let cases = [
        (String::new(), "line 1: expected the time limit, a number from 1 to 1000000000"),
        ("0\n5 3".into(), "line 1: expected the time limit, a number from 1 to 1000000000"),
        ("9\n5".into(), "line 2: expected the width and the height, two numbers from 3 to 1000"),
        (rows("#####/#@..#"), "line 5: the file ends after 2 rows, but the height is 3"),
        (rows("#####/#@..#/#####/#####"), "line 6: the file goes on, but the height is only 3"),
        (rows("#####/#@.#/#####"), "line 4: the row has 4 characters, but the width is 5"),
        (rows("#####/#@.x#/#####"), "line 4: 'x' in column 4 is none of # . @ V H L R J and space"),
        (
            rows("#####/#@.\t#/#####"),
            "line 4: U+0009 in column 4 is none of # . @ V H L R J and space",
        ),
        (rows("#####/#@.../#####"), "line 4: the border must be all '#', but is open in column 5"),
        (rows("#####/#@.@#/#####"), "line 4: a second '@' is in column 4"),
        (rows("#####/#@#V#/#####"), "line 4: the monster in column 4 has no floor next to it"),
        (rows("#####/#...#/#####"), "line 5: the maze ends without an '@' for the player"),
        (rows("#####/#@  #/#####"), "line 5: the maze ends without a single dot"),
    ];
    for (text, message) in cases {
        assert_eq!(Maze::parse(text.as_bytes()).unwrap_err().to_string(), message);
    }
    let utf16 = Maze::parse(b"\xFF\xFE9\0").unwrap_err();
    assert_eq!(
        utf16.to_string(),
        "line 1: the file is UTF-16 or another encoding; save it as ASCII or UTF-8"
    );
}

#[test]
fn a_damaged_file_is_refused_no_earlier_than_the_damage_or_is_another_maze() {
    let mut random = Random::new(3);
    for _ in 0..2000 {
        let mut bytes = LEVEL_1.as_bytes().to_vec();
        let at = usize::from(random.below(bytes.len() as u16));
        bytes[at] = random.word() as u8;
        let damaged_line = LEVEL_1[..at].matches('\n').count() + 1;
        match Maze::parse(&bytes) {
            Ok(maze) => assert_eq!((maze.width(), maze.height()), (11, 7)),
            Err(error) => assert!((damaged_line..=10).contains(&error.line), "{error}, byte {at}"),
        }
    }
}
