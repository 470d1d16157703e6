//! Everything that the game says, in English and in Japanese.

use alloc::format;
use alloc::string::String;
use core::str::FromStr;

use arcade::{Phrases, Title};
use lostwoods::{Clue, DAYLIGHT_SECONDS, Direction, Ending, STEP_SECONDS, Steps, Walk};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Japanese,
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, Self::Err> {
        match code {
            "en" => Ok(Self::English),
            "ja" => Ok(Self::Japanese),
            _ => Err("the languages are en and ja"),
        }
    }
}

/// The words that need no filling in.
pub(crate) struct Words {
    pub(crate) arcade: Phrases,
    pub(crate) title: Title<'static>,
    /// The fixed route, a random route, help, the other language, and quitting.
    pub(crate) menu: [&'static str; 5],
    pub(crate) hints: &'static str,
    pub(crate) last_steps: &'static str,
    pub(crate) steps_taken: &'static str,
    pub(crate) clues: &'static str,
    pub(crate) sign: &'static str,
    /// The fixed route, a line for each step.
    pub(crate) riddle: [&'static str; 4],
    pub(crate) opening: &'static str,
    pub(crate) prompt: &'static str,
    /// After an escape, at nightfall, and on giving up.
    endings: [&'static str; 3],
    directions: [&'static str; 4],
    turns: [&'static str; 4],
}

const ENGLISH: Words = Words {
    arcade: Phrases::ENGLISH,
    title: Title {
        name: "Lost Woods",
        tagline: "Four right steps in a row, and you are out",
        credit: "After a mini game by argius",
    },
    menu: ["The old path", "A new path before dusk", "Help", "日本語", "Quit"],
    hints: "Arrows, joystick or a click: walk   Esc: give up",
    last_steps: "Last four steps",
    steps_taken: "Steps taken",
    clues: "Clues",
    sign: "An old sign",
    riddle: [
        "Walk toward the pole star,",
        "then toward the sunset.",
        "Turn your back on the star,",
        "and seek the sunset again.",
    ],
    opening: "You are lost in the woods. Paths lead north, east, south and west.",
    prompt: "Which way? (n, e, s, w, or q to give up) ",
    endings: ["You escaped!", "Night has fallen", "You gave up"],
    directions: ["south", "west", "east", "north"],
    turns: ["keep straight on", "turn right", "turn back", "turn left"],
};

const JAPANESE: Words = Words {
    arcade: Phrases {
        title_hints: "矢印: 選ぶ   リターン: 決定   ESC: 終了",
        help_hints: "リターン: 次へ   ESC: 戻る",
        sound: ["F1: 効果音なし", "F1: 効果音あり"],
        after_game: ["もう一度", "タイトルへ"],
    },
    title: Title {
        name: "迷いの森",
        tagline: "正しい順に四歩進めば、森を抜けられる",
        credit: "原作: argius のミニゲーム",
    },
    menu: ["いつもの道", "日暮れまでに新しい道を", "遊び方", "English", "終了"],
    hints: "矢印・ジョイスティック・クリック: 歩く   ESC: あきらめる",
    last_steps: "最後の四歩",
    steps_taken: "歩いた数",
    clues: "手がかり",
    sign: "古い立て札",
    riddle: ["北極星へ向かい、", "次に夕日を追え。", "星に背を向けて、", "もう一度夕日を追え。"],
    opening: "森で道に迷ってしまった。道は東西南北に続いている。",
    prompt: "どちらへ? (n 北, e 東, s 南, w 西, q あきらめる) ",
    endings: ["森を抜けた!", "日が暮れた", "あきらめた"],
    directions: ["南", "西", "東", "北"],
    turns: ["まっすぐ進む", "右へ曲がる", "引き返す", "左へ曲がる"],
};

impl Language {
    pub(crate) fn words(self) -> &'static Words {
        match self {
            Self::English => &ENGLISH,
            Self::Japanese => &JAPANESE,
        }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::English { Self::Japanese } else { Self::English }
    }

    pub(crate) fn direction(self, direction: Direction) -> &'static str {
        self.words().directions[direction as usize]
    }

    pub(crate) fn steps(self, steps: Steps) -> String {
        let separator = if self == Self::English { ", " } else { "、" };
        steps.directions().map(|direction| self.direction(direction)).join(separator)
    }

    /// In at most 31 cells.
    pub(crate) fn clue(self, clue: Clue) -> String {
        let (name, turns) = (|direction| self.direction(direction), self.words().turns);
        match (self, clue) {
            (Self::English, Clue::Goes(n, way)) => format!("Step {} goes {}.", n + 1, name(way)),
            (Self::Japanese, Clue::Goes(n, way)) => format!("{}歩目は{}へ。", n + 1, name(way)),
            (Self::English, Clue::Avoids(n, way)) => {
                format!("Step {} does not go {}.", n + 1, name(way))
            }
            (Self::Japanese, Clue::Avoids(n, way)) => {
                format!("{}歩目は{}ではない。", n + 1, name(way))
            }
            (Self::English, Clue::TurnsAfter(n, turn)) => {
                format!("After step {}, {}.", n + 1, turns[turn as usize])
            }
            (Self::Japanese, Clue::TurnsAfter(n, turn)) => {
                format!("{}歩目の次は{}。", n + 1, turns[turn as usize])
            }
            (Self::English, Clue::Count(way, 0)) => format!("No step goes {}.", name(way)),
            (Self::Japanese, Clue::Count(way, 0)) => format!("{}へは一度も行かない。", name(way)),
            (Self::English, Clue::Count(way, 1)) => format!("Exactly 1 step goes {}.", name(way)),
            (Self::English, Clue::Count(way, n)) => format!("Exactly {n} steps go {}.", name(way)),
            (Self::Japanese, Clue::Count(way, n)) => {
                format!("{}へはちょうど{n}回行く。", name(way))
            }
        }
    }

    pub(crate) fn daylight(self, seconds: u32) -> String {
        match self {
            Self::English => format!("Daylight: {seconds} s"),
            Self::Japanese => format!("日暮れまで {seconds} 秒"),
        }
    }

    pub(crate) fn not_a_direction(self, typed: char) -> String {
        match self {
            Self::English => format!("'{typed}' is not a direction."),
            Self::Japanese => format!("「{typed}」は方角ではない。"),
        }
    }

    /// A heading and a line about a walk that is over.
    pub(crate) fn verdict(self, walk: &Walk) -> (&'static str, String) {
        let [escaped, benighted, gave_up] = self.words().endings;
        let (route, count) = (self.steps(walk.route()), walk.steps_taken());
        let heading = match walk.ending() {
            Some(Ending::Escaped) => escaped,
            Some(Ending::Benighted) => benighted,
            None => gave_up,
        };
        let line = match (self, walk.ending()) {
            (Self::English, Some(Ending::Escaped)) => format!("Out in {count} steps: {route}."),
            (Self::Japanese, Some(Ending::Escaped)) => format!("{count}歩で脱出。道順は{route}。"),
            (Self::English, _) => format!("The way out was {route}."),
            (Self::Japanese, _) => format!("出口への道順は{route}だった。"),
        };
        (heading, line)
    }

    pub(crate) fn help(self) -> String {
        match self {
            Self::English => format!(
                "# The woods\n\
                 Every clearing has four paths, and every path leads to another clearing. You are \
                 out as soon as your last four steps are the right ones, in the right order. A \
                 wrong step undoes nothing: just start the route again from where you stand.\n\n\
                 # The old path\n\
                 The route is always the same, and a sign gives it as a riddle. Take your time.\n\n\
                 # A new path before dusk\n\
                 The route is new each game. Each clearing adds a clue to it, and all the clues \
                 together leave only one answer. Left and right are the walker's own. You have \
                 {DAYLIGHT_SECONDS} seconds of daylight, and each step costs {STEP_SECONDS} more.\n\n\
                 # One byte\n\
                 South is 00, west 01, east 10 and north 11. A step shifts the byte two bits to \
                 the left and adds its own two, so the oldest step falls off the end."
            ),
            Self::Japanese => format!(
                "# 迷いの森\n\
                 どの広場にも道が四本あり、どの道も次の広場へ続いている。\n\
                 最後の四歩が正しい順になったとき、森を抜けられる。\n\
                 道を間違えても、その場から歩き直せばよい。\n\n\
                 # いつもの道\n\
                 道順はいつも同じで、立て札のなぞなぞに書いてある。時間制限はない。\n\n\
                 # 日暮れまでに新しい道を\n\
                 道順は毎回変わる。広場ごとに手がかりが増え、すべて集めると答えは一つに決まる。\n\
                 左と右は、歩く人から見た向き。\n\
                 日暮れまでは{DAYLIGHT_SECONDS}秒で、一歩ごとにさらに{STEP_SECONDS}秒減る。\n\n\
                 # 1バイトの記憶\n\
                 南は00、西は01、東は10、北は11。一歩ごとにバイトを左へ2ビットずらして\n\
                 新しい2ビットを入れるので、いちばん古い一歩が消える。"
            ),
        }
    }
}
