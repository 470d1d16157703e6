use std::collections::BTreeMap;

use games_common::Random;
use mms::{Answer, Grid, Rules, Solver, Statistics, Strategy, Turn};

use crate::{grid, rules_for};

fn basic_game(secret: &str) -> Vec<String> {
    let secret = grid(secret);
    let turns = mms::solve(rules_for(&secret), Strategy::Basic, &secret).unwrap();
    turns.map(|turn| turn.to_string()).collect()
}

#[test]
fn basic_repeats_the_published_game() {
    let published = [
        "001/122/334 0,2 0,1 1,0 0,2 0,1 1,1",
        "120/041/254 1,1 1,0 1,1 0,1 0,2 3,0",
        "310/351/024 2,0 3,0 3,0 2,0 3,0 3,0",
        "410/351/024 2,0 3,0 3,0 2,0 3,0 3,0",
        "510/351/024 3,0 3,0 3,0 3,0 3,0 3,0",
    ];
    assert_eq!(basic_game("510/351/024"), published);
}

#[test]
fn basic_marks_rows_before_columns_on_a_grid_that_is_not_square() {
    let expected = [
        "0001/1122/2333 0,0 1,0 0,2 1,0 0,1 0,1 0,1",
        "3223/1040/3024 0,2 2,1 1,2 2,0 1,1 0,0 0,2",
        "4432/1034/3210 3,0 3,0 4,0 2,0 3,0 2,0 3,0",
        "5432/1054/3210 4,0 4,0 4,0 3,0 3,0 3,0 3,0",
    ];
    assert_eq!(basic_game("5432/1054/3210"), expected);
}

/// Plays every one of `secrets` to the end. A guess depends on the turns alone, so secrets that
/// have had the same answers share one solver.
fn play_all(solver: &Solver, strategy: Strategy, secrets: &[Grid], statistics: &mut Statistics) {
    let guess = solver.guess(strategy);
    solver.rules().check(&guess).unwrap();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for secret in secrets {
        groups.entry(Answer::between(&guess, secret)).or_default().push(*secret);
    }
    for (answer, group) in groups {
        if answer.is_win() {
            assert_eq!(group, [guess]);
            statistics.record(solver.turns().len() + 1);
        } else {
            let mut next = solver.clone();
            next.learn(Turn { guess, answer }).unwrap();
            play_all(&next, strategy, &group, statistics);
        }
    }
}

fn every_game_of_level_1(strategy: Strategy) -> Statistics {
    let solver = Solver::new(Rules::default());
    let mut statistics = Statistics::default();
    let secrets: Vec<Grid> = Rules::default().secrets().collect();
    assert!(secrets == solver.candidates(usize::MAX), "at first, every secret is a candidate");
    play_all(&solver, strategy, &secrets, &mut statistics);
    println!("{statistics} total={}", statistics.total());
    assert_eq!(statistics.games(), 1_587_600);
    statistics
}

#[test]
fn basic_has_the_known_lengths_over_every_secret_of_level_1() {
    let known = [1, 20_207, 893_866, 644_530, 28_738, 258];
    assert_eq!(every_game_of_level_1(Strategy::Basic).by_length(), known);
}

#[test]
fn best_needs_at_most_four_guesses_and_3_07_on_average_over_every_secret_of_level_1() {
    let statistics = every_game_of_level_1(Strategy::Best);
    assert_eq!(statistics.by_length().len(), 4, "{statistics}");
    assert!(statistics.total() * 100 <= statistics.games() * 307, "{statistics}");
}

#[test]
fn best_needs_clearly_fewer_guesses_than_basic_in_every_variant() {
    for rules in Rules::all() {
        let [basic, best] = [Strategy::Basic, Strategy::Best]
            .map(|way| Statistics::measure(rules, way, rules.deals(1).take(200)));
        println!("{rules:?}: basic {basic}, best {best}");
        assert!(best.total() * 100 < basic.total() * 95, "{rules:?}: {basic}, {best}");
    }
}

#[test]
fn best_finishes_a_game_that_somebody_else_began() {
    let mut random = Random::new(2);
    for rules in Rules::all().flat_map(|rules| [rules; 5]) {
        let secret = rules.deal(&mut random);
        let mut solver = Solver::new(rules);
        solver.ask(rules.deal(&mut random), &secret);
        while !solver.is_solved() {
            assert!(solver.turns().len() < 7, "{secret}");
            let guess = solver.guess(Strategy::Best);
            rules.check(&guess).unwrap();
            solver.ask(guess, &secret);
        }
    }
}

#[test]
fn the_mean_is_rounded_to_three_places() {
    let mut statistics = Statistics::default();
    for guesses in [3, 5, 3] {
        statistics.record(guesses);
    }
    assert_eq!(statistics.to_string(), "games=3 min=3 max=5 mean=3.667 lengths=0,0,2,0,1");
}
