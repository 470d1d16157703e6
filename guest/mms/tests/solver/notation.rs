use mms::{Answer, Grid, Level, Rules};

use crate::{grid, rules_for};

#[test]
fn a_bad_secret_is_refused_with_the_reason() {
    let cases = [
        ("51x/351/024", "'x' is not a colour; write rows of digits, as in 510/351/024"),
        ("510/35/024", "row 2 has 2 pieces, but row 1 has 3"),
        ("510/351/024/", "row 4 has 0 pieces, but row 1 has 3"),
        ("510351024", "no level is 1 x 9; they are 3 x 3, 3 x 4 and 4 x 4, with '/' between rows"),
        ("510/351/026", "there is no colour 6; the 6 colours are 0 to 5"),
        ("510/351/025", "it needs 3 pieces of colour 5, and there are only 2"),
        ("0000/1122/3344", "it needs 4 pieces of colour 0, and there are only 3"),
    ];
    for (text, reason) in cases {
        let checked = text.parse::<Grid>().and_then(|grid| rules_for(&grid).check(&grid));
        assert_eq!(checked.unwrap_err().to_string(), reason);
    }
}

#[test]
fn a_guess_must_have_the_shape_of_the_game() {
    let error = Rules::default().check(&grid("5432/1054/3210")).unwrap_err();
    assert_eq!(error.to_string(), "this game has 3 rows of 3");
}

#[test]
fn an_answer_is_read_with_or_without_commas() {
    let read = |text| match Answer::parse(Level::One, text) {
        Ok(answer) => answer.to_string(),
        Err(error) => error.to_string(),
    };
    assert_eq!(read(" 02 0,1  10 02 01 1,1 "), "0,2 0,1 1,0 0,2 0,1 1,1");
    assert_eq!(read("02 01 10"), "expected 6 marks, the rows and then the columns, not 3");
    assert_eq!(read("02 01 10 02 1 11"), "write the mark of column 2 as stars,points");
}
