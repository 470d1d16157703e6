//! Damaged snapshots and traces are refused with a reason, or do no harm.

use std::fs;

use fastrand::Rng;
use x68kit_debug::{Comparison, DiffOptions, TraceReader, compare_traces};

use crate::snapshots::stopped_at;
use crate::{assert_same, unbroken};

/// `bytes` with one of the things that disks, editors and broken downloads do.
fn damaged(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    // Headers are small, and would seldom be hit.
    let within = if random.u8(..4) == 0 { 40 } else { bytes.len() };
    let start = random.usize(..within);
    let span = start..bytes.len().min(start + random.usize(1..600));
    match random.u8(..6) {
        0 => bytes[start] ^= 1 << random.u8(..8),
        1 => bytes.truncate(start),
        2 => bytes[span].fill(0),
        3 => random.fill(&mut bytes[span]),
        4 => _ = bytes.drain(span),
        _ => _ = bytes.splice(start..start, bytes[span].to_vec()),
    }
    bytes
}

#[test]
fn a_damaged_snapshot_never_changes_the_run() {
    let (mut bench, path) = stopped_at(2_000_000);
    let (whole, mut random) = (fs::read(&path).unwrap(), Rng::with_seed(1));
    let mut refused = 0;
    for _ in 0..60 {
        fs::write(&path, damaged(&whole, &mut random)).unwrap();
        refused += u32::from(bench.session.load(&mut bench.host, &path).is_err());
    }
    // The few others have lost only bits that mean nothing, such as gzip's date.
    assert!(refused >= 50, "{refused}");
    assert_same(bench.run_to_the_end(), &unbroken().machine);
}

#[test]
fn a_damaged_trace_is_refused_or_differs_where_the_damage_begins() {
    let samples: [&[u8]; 2] =
        [include_bytes!("samples/version-1.trace"), include_bytes!("samples/version-1.jsonl")];
    let mut random = Rng::with_seed(1);
    for whole in samples.into_iter().cycle().take(4000) {
        let other = damaged(whole, &mut random);
        let common = whole.iter().zip(&other).take_while(|(a, b)| a == b);
        let line = 1 + common.filter(|&(&byte, _)| byte == b'\n').count();
        let readers = (TraceReader::new("A", whole), TraceReader::new("B", &other[..]));
        let options = DiffOptions { context: 2, ignore_cycles: false };
        match compare_traces(readers.0, readers.1, options) {
            Ok(Comparison::Same { .. }) => {
                // All that may be missing is the version, or the end of the last line.
                let text = |bytes| String::from_utf8_lossy(bytes).trim_end().to_owned();
                assert!(line == 1 || text(whole) == text(&other), "{}", text(&other));
            }
            Ok(Comparison::Diverged(hunk)) => {
                let hunk = hunk.to_string();
                let shown: usize = hunk.split([' ', ':']).nth(2).unwrap().parse().unwrap();
                assert!((line..=line + 1).contains(&shown), "line {line}:\n{hunk}");
            }
            Err(error) => assert!(error.to_string().starts_with("cannot read B: "), "{error}"),
        }
    }
}
