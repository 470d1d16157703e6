use mms::{Answer, Contradiction, Level, Line, Rules, Solver, Strategy, Turn};

use crate::grid;

fn turn(guess: &str, answer: &str) -> Turn {
    Turn { guess: grid(guess), answer: Answer::parse(Level::One, answer).unwrap() }
}

fn after_one_turn() -> Solver {
    let mut solver = Solver::new(Rules::default());
    solver.learn(turn("001/122/334", "0,2 0,1 1,0 0,2 0,1 1,1")).unwrap();
    solver
}

#[test]
fn each_kind_of_contradiction_is_told_apart_and_changes_nothing() {
    let cases = [
        ("1,1 2,1 1,1 0,1 0,2 3,0", Contradiction::Impossible(Line::Row(1))),
        ("9,9 1,0 1,1 0,1 0,2 3,0", Contradiction::Impossible(Line::Row(0))),
        ("1,1 1,0 1,1 0,1 0,2 2,0", Contradiction::StarTotals { rows: 3, columns: 2 }),
        ("1,1 1,0 1,1 0,1 0,2 0,0", Contradiction::WithEarlier(Line::Column(2))),
        ("3,0 0,0 0,0 0,1 0,2 3,0", Contradiction::NoGrid),
    ];
    for (answer, contradiction) in cases {
        let mut solver = after_one_turn();
        assert_eq!(solver.learn(turn("120/041/254", answer)), Err(contradiction), "{answer}");
        assert_eq!(solver.turns().len(), 1);
        assert_eq!(solver.candidates(usize::MAX), after_one_turn().candidates(usize::MAX));
    }
}

#[test]
fn a_turn_taken_back_is_forgotten() {
    let mut solver = after_one_turn();
    let second = turn("120/041/254", "1,1 1,0 1,1 0,1 0,2 3,0");
    solver.learn(second).unwrap();
    assert_eq!(solver.take_back(), Some(second));
    assert_eq!(solver.guess(Strategy::Basic), second.guess);
    assert_eq!(Solver::new(Rules::default()).take_back(), None);
}
