//! `--profile`.

use std::collections::HashMap;

use crate::sandbox::Sandbox;

pub(crate) const BUSY: &str = include_str!("../../../../tests/debug/busy.s");

/// The first number on each line of one of the table's parts, and for functions the second.
pub(crate) fn rows(table: &str, part: usize) -> HashMap<&str, Vec<u64>> {
    let lines = table.split("\n\n").nth(part).unwrap().lines().skip(1);
    let row = |line| {
        let (numbers, name) = str::rsplit_once(line, "%  ").unwrap();
        (name, numbers.split_whitespace().filter_map(|word| word.parse().ok()).collect())
    };
    lines.map(row).collect()
}

pub(crate) fn cycles_in_stats(stderr: &str) -> u64 {
    stderr.rsplit_once("cycles=").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn self_and_total_are_the_cycles_of_the_manual() {
    let source = "
        bsr.s outer
        bsr.s inner
        exit
    outer: bsr.s inner
        bsr.s inner
        rts
    inner: nop
        rts";
    let sandbox = Sandbox::new().with_program("p.x", source);
    sandbox.x68kit("run --timing no-wait --profile p p.x").ends_with(0);
    let table = sandbox.text("p");
    let functions = rows(&table, 1);
    assert_eq!(functions["inner"], [3 * (4 + 16); 2]);
    assert_eq!(functions["outer"], [18 + 18 + 16, 18 + 18 + 16 + 2 * 20]);
    let folded = sandbox.text("p.folded");
    for stack in ["_start;outer;inner 40", "_start;inner 20"] {
        assert!(folded.lines().any(|line| line == stack), "{folded}");
    }
}

#[test]
fn the_sums_equal_the_stats_through_interrupts_recursion_and_os_calls() {
    let sandbox = Sandbox::new().with_program("busy.x", BUSY);
    let finished = sandbox.x68kit("run --stats --profile p busy.x");
    finished.ends_with(3);
    let (all, table) = (cycles_in_stats(&finished.stderr), sandbox.text("p"));
    let functions = rows(&table, 1);
    assert_eq!(functions.values().map(|row| row[0]).sum::<u64>(), all);
    assert!(functions.values().all(|row| row[0] <= row[1] && row[1] <= all), "{table}");
    for name in ["fibonacci", "tick", "DOS _WRITE", "IOCS _ONTIME"] {
        assert!(functions[name][0] > 0, "{table}");
    }
    let folded = sandbox.text("p.folded");
    let stacks = folded.lines().map(|line| line.rsplit_once(' ').unwrap());
    assert_eq!(stacks.clone().map(|(_, cycles)| cycles.parse::<u64>().unwrap()).sum::<u64>(), all);
    // An interrupt or a call that was never seen to return would pile the stacks up.
    assert!(stacks.map(|(stack, _)| stack.split(';').count()).max() <= Some(5), "{folded}");
}
