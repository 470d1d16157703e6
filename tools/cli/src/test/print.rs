//! Test results on the terminal.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use x68kit_harness::{Report, TestName, Verdict};

pub(super) fn report(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let (colour, word) = match report.verdict {
        Verdict::Passed(_) => (AnsiColor::Green, "ok"),
        Verdict::Blessed(_) => (AnsiColor::Yellow, "blessed"),
        Verdict::Ignored => (AnsiColor::Yellow, "ignored"),
        Verdict::Failed(_) => (AnsiColor::Red, "FAILED"),
        Verdict::Error(_) => (AnsiColor::Red, "ERROR"),
    };
    let (style, name) = (colour.on_default().bold(), report.name.to_string());
    write!(out, "{style}{word:7}{style:#} {name}")?;
    let details = match &report.verdict {
        Verdict::Ignored => return writeln!(out),
        Verdict::Error(reason) => return writeln!(out).and_then(|()| indented(out, reason)),
        Verdict::Passed(lines) | Verdict::Blessed(lines) | Verdict::Failed(lines) => lines,
    };
    writeln!(out, " ({} cycles)", report.cycles)?;
    details.iter().try_for_each(|text| indented(out, text))?;
    if let (Verdict::Failed(_), TestName::Case(_)) = (&report.verdict, &report.name) {
        writeln!(out, "    to trace it: x68kit test {} --trace case.trace", quoted(&name))?;
    }
    Ok(())
}

/// As a word of a shell's command. Windows takes `/` too, so a plain path needs no quotes there,
/// which its shells do not agree on.
fn quoted(path: &str) -> String {
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    shlex::try_quote(&path).unwrap_or_default().into()
}

pub(super) fn summary(out: &mut impl Write, reports: &[Report], filtered: usize) -> io::Result<()> {
    let count = |is: fn(&Verdict) -> bool| reports.iter().filter(|it| is(&it.verdict)).count();
    write!(out, "{} passed, {} failed", count(Verdict::is_pass), count(Verdict::is_failure))?;
    let others = [(count(|it| *it == Verdict::Ignored), "ignored"), (filtered, "filtered out")];
    for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
        write!(out, ", {count} {what}")?;
    }
    writeln!(out)
}

fn indented(out: &mut impl Write, text: &str) -> io::Result<()> {
    text.lines().try_for_each(|line| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        writeln!(out, "    {style}{line}{style:#}")
    })
}
