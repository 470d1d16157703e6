//! Follows `docs/tutorial.md`, with the code that the page itself shows, and then tests the result
//! as the recipe for GitHub Actions does.

use crate::sandbox::{Sandbox, assert_contains};

const PAGE: &str = include_str!("../../../../docs/tutorial.md");
const WORKFLOW: &str = include_str!("../../../../docs/testing.md");
const PICTURE: &[u8] = include_bytes!("../../../../docs/tutorial.png");

fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn the_tutorial_ends_with_the_picture_that_it_shows() {
    let ([still, moving], [case]) = (&blocks("rust")[..], &blocks("toml")[..]) else {
        panic!("the page has two programs and a case");
    };
    let sandbox = Sandbox::new();
    sandbox.x68kit("new saucer").ends_with(0);

    let sandbox = sandbox.with("saucer/src/main.rs", still);
    sandbox.x68kit("run --frames 60 --screenshot still.png saucer").ends_with(0);

    let (kept, _) = still.split_once("fn main").unwrap();
    let mut sandbox = sandbox
        .with("saucer/src/main.rs", [kept, moving].concat())
        .with("saucer/tests/landing.toml", case)
        .with("saucer/tests/landing.png", PICTURE);
    sandbox.enter("saucer");
    for step in WORKFLOW.lines().filter_map(|line| line.trim().strip_prefix("- run: x68kit ")) {
        sandbox.x68kit(step).ends_with(0);
    }
    sandbox.x68kit("pack . -o saucer.lzh").ends_with(0);
    assert_contains(sandbox.x68kit("info saucer.lzh").ends_with(0), "saucer.x");
    assert_contains(&sandbox.text("report.xml"), r#"<testcase name="landing""#);
}
